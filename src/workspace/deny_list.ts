import { basename } from "./paths.ts";

const MARKDOWN = /\.(?:md|mdc|mdx|markdown)$/i;

// The patterns below are for paths in lower case: the `i` flag would make them much slower to compile.
const KEY_FOLDERS =
  /\/(?:\.ssh|\.aws|\.gnupg|\.kube|\.docker|\.azure|\.password-store|\.config\/(?:gcloud|gh)|library\/keychains)\//;

const AGENT_STORES =
  /\/\.(?:codex\/(?:sessions|shell_snapshots)|copilot\/(?:logs|mcp-oauth-config|mcp-secrets|session-state))\//;

/** Stores of an agent whose folder was moved without our knowing. A project or a skill can have such a name too. */
const LIKELY_STORES = /\/(?:keychains|mcp-oauth-config|mcp-secrets|session-state|shell_snapshots)\//;

/** Folders that the lists here know by name, from the home, each with the variables that move it. */
export const GUARDED_FOLDERS: Readonly<Record<string, readonly string[]>> = {
  ".aws": [],
  ".claude": ["CLAUDE_CONFIG_DIR"],
  ".cline": ["CLINE_DIR", "CLINE_DATA_DIR"],
  ".codex": ["CODEX_HOME"],
  ".continue": ["CONTINUE_GLOBAL_DIR"],
  ".copilot": ["COPILOT_HOME"],
  ".gemini": [],
  ".gnupg": ["GNUPGHOME"],
  ".local/share": ["XDG_DATA_HOME"],
  ".local/share/crush": ["CRUSH_GLOBAL_DATA"],
  ".pi/agent": ["PI_CODING_AGENT_DIR"],
  ".qwen": ["QWEN_HOME"],
  ".ssh": [],
};

const CREDENTIAL_NAMES = new Set([
  ".credentials.json",
  ".git-credentials",
  ".htpasswd",
  ".netrc",
  ".npmrc",
  ".pgpass",
  ".pypirc",
  "_netrc",
  "a2a-oauth-tokens.json",
  "account.json",
  "application_default_credentials.json",
  "auth.json",
  "credentials",
  "credentials.json",
  "credentials.toml",
  "extension-secrets-v1.json",
  "gemini-credentials.json",
  "google_accounts.json",
  "history.jsonl",
  "mcp-auth.json",
  "mcp-oauth-tokens-v2.json",
  "mcp-oauth-tokens.json",
  "oauth.json",
  "oauth_creds.json",
  "providers.json",
  "secrets.json",
  "secrets.yaml",
  "secrets.yml",
]);

const CREDENTIAL_NAME_PATTERNS =
  /^\.env|^id_(?:rsa|dsa|ecdsa|ed25519)|\.(?:pem|key|p12|pfx|jks|keystore|ppk|kdbx|gpg|(?:sqlite3?|db)(?:-wal|-shm|-journal)?|tfstate|tfvars)$/;

const CREDENTIAL_PATHS =
  /^\/(?:proc|sys|dev)\/(?!shm\/)|^(?:\/private)?\/etc\/g?shadow|\/\.claude\/projects\/.*\.jsonl$|\/\.pi\/agent\/models\.json$|\/(?:\.local\/share|appdata\/local)\/crush\/crush\.json$|\/\.git\/config$/;

/** Agents' own config, from which adapters take named keys, but whose text can hold tokens. */
const SECRET_BEARING_CONFIG =
  /\/(?:\.claude\.json|[\w.-]*mcp[\w.-]*\.jsonc?|\.?(?:opencode|crush)\.jsonc?|\.?crushrc|\.aider\.conf\.yml)$|\/\.?(?:claude|codex|gemini|qwen|copilot|cursor|continue|cline|pi|kiro|devin|amp|zed|goose|opencode|vscode)\/(?:[^/]+\/)?(?:settings|config|hooks|managed)[\w.-]*\.(?:jsonc?|toml|ya?ml)$|\/hooks\.json$|\/\.(?:github|kiro|copilot|cline|clinerules)\/hooks\//;

export function isMarkdown(path: string): boolean {
  return MARKDOWN.test(path);
}

/** Whether a path is a credential store, which is never opened. Markdown is one only by where it lies. */
export function isCredentialStore(path: string, inProject: boolean): boolean {
  const lower = path.toLowerCase();
  if (AGENT_STORES.test(lower) || CREDENTIAL_PATHS.test(lower)) return true;
  if (isMarkdown(path)) return !inProject && KEY_FOLDERS.test(lower);
  if (KEY_FOLDERS.test(lower) || (!inProject && LIKELY_STORES.test(lower))) return true;
  const name = basename(lower);
  return CREDENTIAL_NAMES.has(name) || CREDENTIAL_NAME_PATTERNS.test(name);
}

/** Whether a real path may be parsed as config but must not be quoted as text. */
export function isSecretBearingConfig(realPath: string): boolean {
  return !isMarkdown(realPath) && SECRET_BEARING_CONFIG.test(realPath.toLowerCase());
}

/** Catches a key file under a name that the lists above do not know. */
export function looksLikePrivateKey(text: string): boolean {
  return /^\s*(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File)/.test(text.slice(0, 200));
}

// A secret can stand anywhere in a command or URL and look like anything, so these keep only what is known to be safe.
import { splitCommand } from "./shell.ts";

const MASK = "***";

const PLAIN_PATH_PART =
  /^(?:|mcp|sse|api|v\d{1,2}|http|ws|stream|streamable-http|messages?|hooks?|webhooks?|server|rpc)$/i;

const DOMAIN = /^(?:[a-z\d-]+\.)+[a-z]{2,12}$/;

/** Whether a word holds a long run of letters with digits among them, as tokens do and names do not. */
function holdsToken(word: string): boolean {
  return word.match(/[A-Za-z\d]{16,}/g)?.some((run) => /\d.*\d/.test(run)) ?? false;
}

/** Masks the labels of a host, or the parts of a path, that look like tokens. */
function maskTokens(text: string): string {
  return text.replace(/[\w+-]+/g, (part) => holdsToken(part) ? MASK : part);
}

/** The scheme, host and port, and those parts of the path that are common words. */
export function maskUrl(url: string): string {
  const [, scheme, rest] = /^([a-z][a-z0-9+.-]{0,15}:\/\/)(.*)$/is.exec(url.trim()) ?? [];
  if (rest === undefined) return MASK;
  // Credentials can hold `/`, `?` or `#`, so with an `@` after one of them only a plain domain is sure to be the host.
  const authorityEnd = rest.search(/[/?#]|$/);
  if (rest.includes("@", authorityEnd) && !DOMAIN.test(rest.slice(0, authorityEnd))) return scheme + MASK;
  const host = rest.slice(0, authorityEnd).replace(/^.*@/s, "");
  const path = rest.slice(authorityEnd).replace(/[?#].*$/s, "");
  const isHost = /^(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?$/i.test(host);
  return scheme + (isHost ? maskTokens(host) : MASK) +
    path.split("/").map((part) => PLAIN_PATH_PART.test(part) ? part : MASK).join("/");
}

/** An address that may be shown and copied. The user of an SSH address, such as `git`, is no secret. */
export function withoutCredentials(url: string | undefined): string | undefined {
  return url?.replace(/^((?:git\+)?https?:\/\/)[^/]*@|^([a-z+]+:\/\/)[^/:]*:[^/]*@/i, "$1$2");
}

const ASSIGNMENT = /^([A-Za-z_]\w{0,63})=/;
const PROGRAM = /^(?:[A-Za-z]:)?(?:[\w.~/\\@+[-]|\$\{?\w+\}?|%\w+%){1,200}$/;
const SCRIPT = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat)$/;
const INTERPRETER = /(?:^|\/)(?:(?:ba|z)?sh|python[\d.]*|node|deno|bun|tsx|ruby|perl|php|pwsh|powershell)(?:\.exe)?$/;
const RUNNER = /^(?:npm|npx|pnpm|yarn|bun|bunx|deno|uv|uvx|make|just|cargo|go|git|run|exec|task)$/;
const TASK_NAME = /^@?[a-z][a-z/:-]{0,24}$/;
const FLAG = /^(-[A-Za-z]$|--[a-z][a-z-]{0,20}(?:=|$))/;

/** Where a simple command's program is, and the script that it hands to an interpreter, as indexes of its words. */
export function programOf(words: readonly string[]): { program: number; script?: number } {
  const program = words.findIndex((word) => !ASSIGNMENT.test(word));
  let next = program;
  while (next >= 0 && (RUNNER.test(words[next] ?? "") || INTERPRETER.test(words[next] ?? ""))) next++;
  return { program, script: next > program && SCRIPT.test(words[next] ?? "") ? next : undefined };
}

function maskWords(words: readonly string[]): string {
  const { program, script } = programOf(words);
  let followsRunner = false;
  const masked = words.map((word, index) => {
    const isKept = index === program || index === script ? PROGRAM.test(word) : followsRunner && TASK_NAME.test(word);
    followsRunner = isKept && RUNNER.test(word);
    if (isKept) return maskTokens(word);
    if (program < 0 || index < program) return `${maskName(ASSIGNMENT.exec(word)![1]!)}=${MASK}`;
    // What follows a flag may be its value, however much it looks like another flag.
    const flag = words[index - 1]?.startsWith("-") ? undefined : FLAG.exec(word)?.[1];
    return flag === undefined ? MASK : flag.endsWith("=") ? flag + MASK : flag;
  });
  return masked.filter((word, index) => word !== MASK || masked[index - 1] !== MASK).join(" ");
}

/** A shell command with its programs, scripts and flag names, and nothing else. */
export function maskCommand(command: string): string {
  const { commands, isWhole } = splitCommand(command);
  const parts = commands.flatMap(({ words, operator }) => [maskWords(words), ...operator ? [operator] : []]);
  return [...parts, ...isWhole ? [] : [MASK]].join(" ");
}

/** The program of a server. Some agents take a whole command line here, of which the rest is dropped. */
export function maskProgram(command: string): string {
  const words = command.trim().split(/\s+/);
  const program = words[programOf(words).program]?.replace(/^["']|["']$/g, "");
  return program !== undefined && !ASSIGNMENT.test(words[0]!) && PROGRAM.test(program) ? maskTokens(program) : MASK;
}

/** The name of a variable or header. A key that is not shaped like one may be a misplaced value. */
export function maskName(name: string): string {
  return /^[A-Za-z_][\w.-]{0,63}$/.test(name) && !holdsToken(name) ? name : MASK;
}

const PACKAGE = /^(?:@[a-z][a-z0-9-]{0,30}\/)?[a-z][a-z-]{0,40}(?:@(?:latest|next|\^?\d{1,4}(?:\.\d{1,4}){0,2}))?$/;
const PACKAGE_RUNNER = /(?:^|\/)(?:npx|bunx|uvx)(?:\.cmd)?$/;

/** The arguments of a server, one for each: flag names, the script or package that is run, and nothing else. */
export function maskArguments(words: readonly string[]): string[] {
  const { script } = programOf(words);
  const packageAt = PACKAGE_RUNNER.test(words[0] ?? "") ? (/^(?:-y|--yes)$/.test(words[1] ?? "") ? 2 : 1) : undefined;
  return words.map((word, index) => {
    if (index === packageAt ? PACKAGE.test(word) : index === script && PROGRAM.test(word)) return maskTokens(word);
    const flag = words[index - 1]?.startsWith("-") ? undefined : FLAG.exec(word)?.[1];
    return flag === undefined ? MASK : flag.endsWith("=") ? flag + MASK : flag;
  }).slice(1);
}

/** The homes of accounts that containers and build machines have, which are the same for everyone. */
const SHARED_ACCOUNT =
  /^(?:node|vscode|runner|codespace|gitpod|linuxbrew|jovyan|app(?:user)?|agent|coder|Shared|Public|[$%{<].*)$/;

/** Whether a text names a path in one person's home folder. What follows a colon in a mount is in the container. */
export function hasPersonalPath(text: string): boolean {
  if (!text.includes("Users") && !text.includes("/home")) return false;
  const homes = text.matchAll(
    /(?:^|[\s"'=,;])(?:\/(?:Users|home)|(?:[A-Za-z]:|\/mnt\/[a-z])[\\/]+Users)[\\/]+([^\\/\s"':]+)/g,
  );
  return [...homes].some(([, account]) => !SHARED_ACCOUNT.test(account!));
}

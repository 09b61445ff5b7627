export interface AgentPackage {
  npm: string;
  version: string;
  /** The program that the package installs. */
  program: string;
  /** Variables that stop it from updating itself or reporting home. */
  quiet: Record<string, string>;
}

/** The real agents that rulescope is checked against, by rulescope's id for each. */
export const PACKAGES = {
  "claude-code": {
    npm: "@anthropic-ai/claude-code",
    version: "2.1.358",
    program: "claude",
    quiet: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  },
  "codex": { npm: "@openai/codex", version: "0.177.3", program: "codex", quiet: {} },
  "gemini": {
    npm: "@google/gemini-cli",
    version: "0.72.0",
    program: "gemini",
    quiet: { GEMINI_CLI_NO_RELAUNCH: "true" },
  },
  "opencode": {
    npm: "opencode-ai",
    version: "1.19.5",
    program: "opencode",
    quiet: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    },
  },
} satisfies Record<string, AgentPackage>;

export type RealAgent = keyof typeof PACKAGES;

// OpenAI's Codex CLI: https://developers.openai.com/codex/
import { child } from "../../workspace/paths.ts";
import type { Agent } from "../shared/adapter.ts";
import { strays } from "./stray_places.ts";

export const MANUAL_SKILLS = { file: "agents/openai.yaml", setting: "policy.allow_implicit_invocation: false" };

export const LIMIT_SETTING = { file: ".codex/config.toml", format: "toml", key: "project_doc_max_bytes" } as const;

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  selfNames: ["OpenAI Codex CLI", "OpenAI Codex", "Codex CLI", "CODEX.md", "Codex"],
  secrets: { folders: { ".codex": ["CODEX_HOME"] }, stores: /\/\.codex\/(?:sessions|shell_snapshots)\// },
  binaries: ["codex"],
  checked: { evidence: "tested", version: "0.177.3", config: ["mcp", "hook", "subagent", "permission"] },
  traits: {
    entryFiles: [{ name: "AGENTS.override.md" }],
    manualSkills: MANUAL_SKILLS,
  },
  markers: ["AGENTS.md", "AGENTS.override.md", ".codex"],
  configDir: (at) => at.folderFrom("CODEX_HOME", child(at.home, ".codex")),
  skillFolders: [".agents/skills", ".codex/skills"],
  ignoreFiles: { unread: [".codexignore"] },
  writesInto: ["skills/.system", "plugins/cache"],
  strays,
  limitSetting: LIMIT_SETTING,
  load: () => import("./resolve.ts"),
  probe: () => import("./probe.ts"),
};

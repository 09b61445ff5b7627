// OpenAI's Codex CLI: https://developers.openai.com/codex/
import { child } from "../../workspace/paths.ts";
import type { Adapter } from "../shared/adapter.ts";
import { addConfigInstructions, addMemorySummary, addProjectFiles, addUserFile } from "./instructions.ts";
import { loadSettings } from "./layers.ts";
import { addPlugins } from "./plugins.ts";
import { addPrompts } from "./prompts.ts";
import { addAllSkills } from "./skills.ts";
import { addSubagents } from "./subagents.ts";

export const codex: Adapter = {
  id: "codex",
  name: "Codex",
  binaries: ["codex"],
  checked: { evidence: "tested", version: "0.177.3" },
  markers: ["AGENTS.md", "AGENTS.override.md", ".codex"],
  configDir: (at) => at.folderFrom("CODEX_HOME", child(at.home, ".codex")),
  resolve(scan) {
    const settings = loadSettings(scan);
    const plugins = addPlugins(scan, settings);

    // In the order of the request. Reading a file adds nothing to it.
    addSubagents(scan, settings);
    addConfigInstructions(scan, settings);
    addMemorySummary(scan, settings);
    addAllSkills(scan, settings, plugins);
    addUserFile(scan);
    addProjectFiles(scan, settings);

    addPrompts(scan, settings);
  },
};

// https://code.claude.com/docs/en/memory, and docs/agents/claude-code.md for what was checked.
import { child } from "../../workspace/paths.ts";
import type { Adapter } from "../shared/adapter.ts";
import { addInstructions } from "./instructions.ts";
import { addAutoMemory } from "./memory.ts";
import { append, collect } from "./order.ts";
import { addOutputStyles } from "./output_style.ts";
import { addPlugins } from "./plugins.ts";
import { loadSettings } from "./settings.ts";
import { addSkillsAndCommands } from "./skills.ts";
import { loadState } from "./state.ts";
import { addSubagents } from "./subagents.ts";

export const claudeCode: Adapter = {
  id: "claude-code",
  name: "Claude Code",
  aliases: ["claude"],
  binaries: ["claude"],
  checked: { evidence: "tested", version: "2.1.358" },
  markers: ["CLAUDE.md", "CLAUDE.local.md", ".claude"],
  configDir: (at) => at.folderFrom("CLAUDE_CONFIG_DIR", child(at.home, ".claude")),
  resolve(scan) {
    const settings = loadSettings(scan);
    const state = loadState(scan);
    const [pluginItems, plugins] = collect(scan, () => addPlugins(scan, settings, state));

    const onRead = addInstructions(scan, settings, state);
    addAutoMemory(scan, settings);
    addOutputStyles(scan, settings, plugins);
    addSubagents(scan, settings, plugins);
    const lateSkills = addSkillsAndCommands(scan, settings, plugins);
    append(scan, [...pluginItems, ...onRead, ...lateSkills]);
  },
};

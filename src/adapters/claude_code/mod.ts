import { child } from "../../workspace/paths.ts";
import type { Adapter } from "../shared/adapter.ts";
import { addEach } from "../shared/instructions.ts";

export const claudeCode: Adapter = {
  id: "claude-code",
  name: "Claude Code",
  aliases: ["claude"],
  binaries: ["claude"],
  checked: { evidence: "tested", version: "2.1.358" },
  markers: ["CLAUDE.md", "CLAUDE.local.md", ".claude"],
  configDir: (at) => at.folderFrom("CLAUDE_CONFIG_DIR", child(at.home, ".claude")),
  resolve(scan) {
    for (const folder of scan.downFrom()) addEach(scan, folder, ["CLAUDE.md"], { scope: "project" });
  },
};

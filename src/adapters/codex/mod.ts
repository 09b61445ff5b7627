import { child } from "../../workspace/paths.ts";
import type { Adapter } from "../shared/adapter.ts";
import { addFirstIn } from "../shared/instructions.ts";

export const codex: Adapter = {
  id: "codex",
  name: "Codex",
  binaries: ["codex"],
  checked: { evidence: "tested", version: "0.177.3" },
  markers: ["AGENTS.md", "AGENTS.override.md", ".codex"],
  configDir: (at) => at.folderFrom("CODEX_HOME", child(at.home, ".codex")),
  resolve(scan) {
    for (const folder of scan.downFrom(scan.projectRoot)) {
      addFirstIn(scan, folder, ["AGENTS.override.md", "AGENTS.md"], { scope: "project" });
    }
  },
};

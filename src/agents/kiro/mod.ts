// Kiro, the IDE and the CLI: https://kiro.dev/docs/steering/
import { child } from "../../workspace/paths.ts";
import type { Agent } from "../shared/adapter.ts";
import { strays } from "./stray_places.ts";

export const kiro: Agent = {
  id: "kiro",
  name: "Kiro",
  selfNames: ["Kiro"],
  secrets: { configs: /\/\.kiro\/hooks\// },
  binaries: ["kiro-cli"],
  checked: { evidence: "docs" },
  releases: { "2.18.0": "2026-08-12" },
  markers: [".kiro"],
  // cc-sdd keeps specs for other agents in Kiro's layout.
  falseMarkers: [".kiro/settings/templates"],
  configDir: (at) => at.folderFrom("KIRO_HOME", child(at.home, ".kiro")),
  skillFolders: [".kiro/skills"],
  ignoreFiles: { read: [".kiroignore"], evidence: "assumed" },
  strays,
  load: () => import("./resolve.ts"),
};

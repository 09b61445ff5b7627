// JetBrains' Junie, in its editors and on the command line: https://junie.jetbrains.com/docs/guidelines-and-memory.html
import { child } from "../../workspace/paths.ts";
import type { Agent } from "../shared/adapter.ts";

export const junie: Agent = {
  id: "junie",
  name: "Junie",
  selfNames: ["Junie"],
  binaries: ["junie"],
  checked: { evidence: "docs" },
  traits: { entryFiles: [{ name: ".junie/AGENTS.md" }, { name: ".junie/guidelines.md" }] },
  // Installers of skills fill `.junie/skills` for every agent at once, so it is no marker.
  markers: ["AGENTS.md", "guidelines.md", "guidelines", "playbook.md", "rules", "mcp", "agents", "commands"]
    .map((name) => `.junie/${name}`),
  configDir: (at) => ({ path: child(at.home, ".junie") }),
  skillFolders: [".agents/skills", ".junie/skills"],
  load: () => import("./resolve.ts"),
};

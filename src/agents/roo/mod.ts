// The Roo Code extension for VS Code: https://github.com/RooCodeInc/Roo-Code
import { child } from "../../workspace/paths.ts";
import type { Agent } from "../shared/adapter.ts";

export const roo: Agent = {
  id: "roo",
  name: "Roo Code",
  selfNames: ["Roo Code", "Roo"],
  aliases: ["roo-code"],
  binaries: [],
  checked: { evidence: "source", version: "3.52.1" },
  traits: { entryFiles: [{ name: ".roorules" }] },
  // Installers of skills fill `.roo/skills` for every agent at once, so it is no marker.
  markers: [".roo/rules", ".roo/rules-code", ".roo/mcp.json", ".roo/commands", ".roorules", ".roomodes"],
  configDir: (at) => ({ path: child(at.home, ".roo") }),
  skillFolders: [".agents/skills", ".roo/skills"],
  load: () => import("./resolve.ts"),
};

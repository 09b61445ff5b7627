// GitHub Copilot in VS Code: https://code.visualstudio.com/docs/agent-customization/custom-instructions
import { child, join } from "../../workspace/paths.ts";
import type { Agent } from "../shared/adapter.ts";
import { type ConfigDir, Locations } from "../shared/locations.ts";

function userFolder(at: Locations): ConfigDir {
  for (const [variable, below] of [["VSCODE_PORTABLE", "user-data/User"], ["VSCODE_APPDATA", "Code/User"]] as const) {
    const value = at.env[variable];
    if (value) return { path: join(at.pathFrom(value), below), variable };
  }
  if (at.os === "linux") return at.xdgConfig("Code/User");
  return {
    path: at.os === "windows" ? at.appData("Code/User") : join(at.home, "Library/Application Support/Code/User"),
  };
}

export const copilotVscode: Agent = {
  id: "copilot-vscode",
  name: "Copilot in VS Code",
  editorNames: ["VS Code", "vscode"],
  binaries: ["code"],
  checked: { evidence: "source", version: "1.140.1" },
  traits: {
    entryFiles: [{ name: ".github/copilot-instructions.md" }],
    scoping: [{ within: ".claude", keys: ["paths"] }, { keys: ["applyTo"] }],
  },
  markers: [
    ".github/copilot-instructions.md",
    ".github/instructions",
    ".github/agents",
    ".github/skills",
    ".github/prompts",
    ".github/chatmodes",
  ],
  configDir: userFolder,
  // The user folder itself shows only that the editor is there.
  userMarkers: (at) =>
    ["prompts", "mcp.json", "globalStorage/github.copilot-chat"].map((name) => child(userFolder(at).path, name)),
  skillFolders: [".agents/skills", ".github/skills", ".claude/skills"],
  load: () => import("./resolve.ts"),
};

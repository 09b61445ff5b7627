import type { Fork } from "../shared/opencode_family/fork.ts";

export const OPENCODE: Fork = {
  prefix: "OPENCODE",
  fileNames: ["opencode.json", "opencode.jsonc"],
  folderNames: [".opencode"],
  systemName: "opencode",
  defaultAgent: "build",
  whenInvalid: "stops",
  ownFile: "opencode.json",
  ownFolder: ".opencode",
  callsDeniedSkills: true,
};

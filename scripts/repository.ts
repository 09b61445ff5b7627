import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** An absolute path in this repository, wherever the script was started. */
export function repositoryPath(...parts: string[]): string {
  return join(fileURLToPath(new URL("..", import.meta.url)), ...parts);
}

export const MAIN = repositoryPath("src", "main.ts");

/** All that rulescope may do. `--no-prompt` makes anything else an error instead of a question. */
export const PERMISSIONS = [
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-run",
  "--allow-net=127.0.0.1",
];

/** The arguments that start an agent in a fixture's project, with the fixture's home, and look no higher. */
export function fixturePlace(name: "messy" | "clean"): string[] {
  const project = repositoryPath("fixtures", name, "project");
  return [project, "--root", project, "--home", repositoryPath("fixtures", name, "home")];
}

export const DIFF_PAIR = ["diff", "--a", "claude-code", "--b", "codex"];

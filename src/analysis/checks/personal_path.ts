import { isActive, type Item } from "../../model/item.ts";
import { checkoutOf } from "../../workspace/git/checkout.ts";
import { basename } from "../../workspace/paths.ts";
import { isProjectPath } from "../../workspace/place.ts";
import type { Check, Context, Observation } from "./check.ts";
import { holdsDotfiles } from "./shared/dotfiles.ts";
import { about } from "./shared/flaws.ts";
import { tieOfEntry } from "./shared/ties.ts";

function isShared(context: Context, { scope, plugin, path }: Item): boolean {
  return scope === "project" && plugin === undefined && !/[.-]local\./.test(basename(path)) &&
    context.place.projectRoot !== context.place.home && isProjectPath(context.place, path) &&
    checkoutOf(context.place).ignoredBy(path) === undefined;
}

function run(context: Context): Observation[] {
  return context.items
    .filter((item) =>
      (item.server ?? item.hook ?? item.permission)?.hasPersonalPath && isActive(item) && isShared(context, item)
    )
    .map((item) => ({
      ...about(item),
      severity: holdsDotfiles(context) || item.hook?.action?.includes("||") ? "fyi" : undefined,
      subject: item.name,
      ties: [tieOfEntry(item)],
      message: `This ${
        item.server ? "server" : item.hook ? "hook" : "rule"
      } names a path in one person's home folder, so it works on that machine alone.`,
      cause: {
        key: "personal paths",
        message: (count: number) =>
          `${count} entries name a path in one person's home folder, so they work on that machine alone.`,
      },
      help: "Give a path from the project or a program's bare name, or move the entry to your own settings.",
    }));
}

const servers = (path: string): string =>
  `{\n  "mcpServers": {\n    "db": { "command": "node", "args": ["${path}"] }\n  }\n}\n`;

export const personalPath: Check = {
  id: "personal_path",
  severity: "warning",
  summary: "Shared config holds a path from one person's machine.",
  explanation: "A server, hook or deny rule that names `/Users/NAME`, `/home/NAME` or `C:\\Users\\NAME` fails for " +
    "everyone else. Files that git ignores, local settings, and the accounts that containers usually have are left " +
    "alone. It is FYI in a dotfiles repository, and for a hook that allows for its failure. What follows `||` in a hook's command is passed over. The finding does not quote the path.",
  remedy: "Give a path from the project, or move the entry to your own settings.",
  before: { ".cursor/mcp.json": servers("/Users/someone/orchard/tools/db.mjs") },
  after: { ".cursor/mcp.json": servers("tools/db.mjs") },
  run,
};

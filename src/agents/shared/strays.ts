// Files that people write for an agent, in places where it never looks.

import type { Item } from "../../model/item.ts";
import { basename, child, join, stem } from "../../workspace/paths.ts";
import type { Place } from "../../workspace/place.ts";
import type { Agent } from "./adapter.ts";
import { Scan } from "./scan.ts";

/** What stands beside skills or rules without being one. */
const NOTES = /^(?:[._]|(?:[Rr]eadme|[Ii]ndex|skills?|overview|template)\b|[A-Z_-]+\.(?:\w+\.)?md$)/;

function filesIn({ workspace }: Place, folder: string): string[] {
  return (workspace.list(folder) ?? []).map(({ name }) => child(folder, name)).filter((path) => workspace.isFile(path));
}

/** An item for each such file in the project root. The agent's adapter is not loaded, and may know some of them too. */
export function strayItems(agent: Agent, place: Place): Item[] {
  const found = (agent.strays ?? []).flatMap(({ folder, names, instead }) =>
    filesIn(place, join(place.projectRoot, folder)).filter((path) =>
      names.test(basename(path)) && !/readme/i.test(basename(path))
    )
      .map((path) => ({ path, instead }))
  );
  const looseSkills = (agent.skillFolders ?? []).flatMap((folder) =>
    place.workspace.exists(join(place.projectRoot, folder, "SKILL.md"))
      ? []
      : filesIn(place, join(place.projectRoot, folder))
        .filter((path) =>
          path.endsWith(".md") && !NOTES.test(basename(path)) && !place.workspace.exists(path.slice(0, -3))
        )
        .map((path) => ({ path, instead: `${folder}/${stem(path).replace(/[._-]skill$/i, "")}/SKILL.md` }))
  );
  return [...found, ...looseSkills].map(({ path, instead }) =>
    new Scan(agent, place).item({
      kind: "instructions",
      scope: "project",
      path,
      reason: { code: "wrong-folder", detail: `${agent.name} reads ${instead}` },
    })
  );
}

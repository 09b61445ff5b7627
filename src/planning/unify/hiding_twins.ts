// An agent may read the root's AGENTS.md only for want of its own file, and then not from a folder that has one.

import { isLive } from "../../model/item.ts";
import { basename, child, isWithin } from "../../workspace/paths.ts";
import { isIgnored } from "../write/left_alone.ts";
import type { Job } from "./job.ts";
import { AGENTS_MD, type Site } from "./site.ts";

/** Says so where git ignores the name at the root, since no twin can be put there. */
export function warnOfHidingTwins(job: Job, site: Site, twins: readonly string[]): void {
  const { now, show } = job, { place } = now, hub = child(place.projectRoot, AGENTS_MD);
  if (site.scope === "user" || site.folder === place.projectRoot) return;
  for (const twin of twins) {
    const atRoot = child(place.projectRoot, basename(twin));
    for (const adapter of isIgnored(place, atRoot) ? now.adapters : []) {
      const above = now.surface(adapter, site.start).items
        .filter(({ kind, scope, path }) =>
          kind === "instructions" && scope === "project" && !isWithin(site.folder, path)
        );
      if (above.some(isLive) || !above.some(({ path, reason }) => path === hub && reason.by === twin)) continue;
      const cause = `${show(twin)} hides ${AGENTS_MD} from ${adapter.name} in its folder`;
      job.remark("manual", `${cause}. Stop ignoring ${show(atRoot)} in git, so that it can be a twin.`);
    }
  }
}

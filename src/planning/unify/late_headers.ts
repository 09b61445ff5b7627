// A rule whose front matter stands below a comment or a title is shared on the basis that its author wrote there.

import { withHeaderRaised } from "../../agents/shared/written_scope.ts";
import { isOverwritten } from "../../analysis/compare/generated.ts";
import { failed } from "../../workspace/workspace.ts";
import { isEditable } from "../twins/form.ts";
import type { Job } from "./job.ts";
import { isSiteOwn, isWaived, itemsAt, type Site } from "./site.ts";

export function raiseLateHeaders(job: Job, sites: readonly Site[]): void {
  const { now } = job;
  for (const site of sites) {
    const rules = now.adapters.flatMap((adapter) => itemsAt(now, adapter, site))
      .filter(({ kind, line, via }) => kind === "rule" && line === undefined && via.length === 0);
    for (const path of new Set(rules.map(({ realPath }) => realPath))) {
      const file = now.place.workspace.read(path);
      const text = failed(file) || !isEditable(file) ? undefined : withHeaderRaised(file.text);
      if (text === undefined || isOverwritten(text) || !isSiteOwn(now, site, path) || isWaived(now, [path])) continue;
      if (!job.attempt(job.show(path), (plan) => plan.writeFile(path, text, "has its front matter at the top"))) {
        continue;
      }
      job.remark(
        "warning",
        `No agent read the scope of ${job.show(path)}, which stood below its first line. It now holds.`,
      );
    }
  }
}

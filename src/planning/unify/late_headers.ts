// A rule whose front matter does not stand at the top is shared on the basis that its author wrote there.

import { SCOPE_KEYS, withHeaderRaised } from "../../agents/shared/written_scope.ts";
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
    // Some agents allow blank lines above it.
    const unscoped = rules.filter(({ fields = {} }) => !SCOPE_KEYS.some((key) => key in fields));
    for (const path of new Set(unscoped.map(({ realPath }) => realPath))) {
      const file = now.place.workspace.read(path);
      const text = failed(file) || !isEditable(file) ? undefined : withHeaderRaised(file.text);
      if (text === undefined || isOverwritten(text) || !isSiteOwn(now, site, path) || isWaived(now, [path])) continue;
      if (!job.attempt(job.show(path), (plan) => plan.writeFile(path, text, "has its front matter at the top"))) {
        continue;
      }
      job.remark(
        "warning",
        `The scope of ${job.show(path)} went unread, since it stood below the first line. It now holds.`,
      );
    }
  }
}

import { UserError } from "../../model/user_error.ts";
import { pathsShownFrom, type Place } from "../../workspace/place.ts";
import { editableText } from "../sync/automatic/entry_files.ts";
import { isIgnored } from "../write/left_alone.ts";
import type { Plan } from "../write/plan.ts";

/** The text of an agent's config file that is to get a setting. It throws a `UserError` if the file cannot take one. */
export function configText(plan: Plan, place: Place, path: string): string {
  const shown = pathsShownFrom(place)(path);
  if (isIgnored(place, path)) throw new UserError(`git ignores ${shown}`);
  const text = plan.stateOf(path).type === "absent" ? "" : editableText(plan, path);
  if (text === undefined) throw new UserError(`${shown} is a link, or is not UTF-8 text`);
  return text;
}

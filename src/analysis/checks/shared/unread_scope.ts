// Rules whose front matter names files, while an agent loads them without regard to those.
import { GLOB_STYLES, namedBasis, withHeaderRaised } from "../../../agents/shared/written_scope.ts";
import { parseCursorFrontMatter, patternsAt } from "../../../formats/cursor_front_matter.ts";
import { findHeader, parseFrontMatter } from "../../../formats/front_matter.ts";
import { keyPosition } from "../../../formats/locate.ts";
import type { Fields } from "../../../formats/values.ts";
import { isLive, type Item } from "../../../model/item.ts";
import type { Scoping } from "../../../model/traits.ts";
import type { Load } from "../../../model/vocabulary.ts";
import { dirname } from "../../../workspace/paths.ts";
import { failed } from "../../../workspace/workspace.ts";
import type { Context, Observation } from "../check.ts";

const EVERYTHING = /^[["' ]*(?:\*|\*\*|\*\*\/\*|\*\*\/\*\.\*|\*\.\*)?[\]"' ]*$/;

const OUTCOMES: Record<Load, string> = {
  "always-on": "always loads",
  "path-scoped": "loads for every file in its folder",
  "skill-gated": "loads only if the model picks it",
  "manual": "loads only when asked for",
  "never": "never loads",
};

export function scopingOf({ surfaces }: Context, { agent, path }: Item): Scoping | undefined {
  return surfaces.find((surface) => surface.agent === agent)?.traits?.scoping
    ?.find(({ within }) => within === undefined || path.includes(`/${within}/`));
}

/** The fields as their author meant them, even where the YAML is broken or starts late. */
function writtenFields(text: string): Fields {
  const { state, fields } = parseFrontMatter(text, { allowsLeadingBlankLines: true });
  if (state !== "invalid") return fields;
  // The line reader takes only list items that are indented.
  const { yaml } = findHeader(text, { allowsLeadingBlankLines: true })!;
  return parseCursorFrontMatter(`---\n${yaml.replace(/^- /gm, "  - ")}---\n`).fields;
}

function isUnscoped(item: Item): boolean {
  const { kind, globs, via, line, reason: { code, by }, caveat } = item;
  if (kind !== "rule" || globs?.length || via.length > 0 || by !== undefined) return false;
  if (isLive(item)) return line === undefined;
  return code === "invalid-front-matter" || (code === "unsupported" && caveat !== undefined);
}

interface Fault {
  key?: string;
  cause: string;
  help: string;
}

const MEND_YAML = "Make the front matter valid YAML, from line 1. In a list, a glob that starts with * needs quotes.";

const NAME_THE_FILES = "Say in the rule's text which files it is for.";

const LATE_HEADER: Fault = { cause: "reads front matter only from line 1", help: "Move it to the top of the file." };

function faultOf(rule: Item, written: Fields, { keys, needs }: Scoping): Fault | undefined {
  const narrowing = Object.keys(GLOB_STYLES).filter((key) =>
    key in written && patternsAt(written, key).some((glob) => !EVERYTHING.test(glob))
  );
  const own = keys.find((key) => patternsAt(written, key).length > 0);
  if (rule.reason.code === "invalid-front-matter") return { cause: "cannot parse the front matter", help: MEND_YAML };
  if (narrowing.length === 0 || (namedBasis(written) ?? "path-scoped") !== "path-scoped") return undefined;
  if (keys.length === 0) return { key: narrowing[0], cause: "has no scoped rules", help: NAME_THE_FILES };
  if (own === undefined) {
    const help = `Put the globs under \`${keys[0]}\`${needs ? `, and set \`${needs}\`` : ""}.`;
    return { key: narrowing[0], cause: `does not read \`${narrowing[0]}\` here`, help };
  }
  if (patternsAt(written, own).some((glob) => EVERYTHING.test(glob))) return undefined;
  if (rule.fields?.[own] === undefined) return { key: own, cause: "cannot parse the front matter", help: MEND_YAML };
  if (needs) return { key: own, cause: `reads \`${own}\` only with \`${needs}\``, help: `Set \`${needs}\`.` };
  const { detail } = rule.reason;
  const help = "Write the globs in a form that the agent takes, or name the files in the rule's text.";
  return { key: own, cause: `does not apply \`${own}\`${detail ? ` (${detail})` : ""}`, help };
}

export function unreadScopes(context: Context): Observation[] {
  return context.items.filter(isUnscoped).flatMap((rule) => {
    const { agent, path, load, line } = rule;
    const scoping = scopingOf(context, rule);
    const file = scoping && context.place.workspace.read(path);
    if (!file || failed(file)) return [];
    const raised = withHeaderRaised(file.text), found = faultOf(rule, writtenFields(raised ?? file.text), scoping);
    if (!found) return [];
    const fault = raised === undefined ? found : LATE_HEADER;
    const { name } = context.surfaces.find((surface) => surface.agent === agent)!;
    return {
      agents: [agent],
      path,
      ...fault.key === undefined ? { line } : keyPosition(file, "front-matter", fault.key),
      severity: scoping.keys.length === 0 ? "fyi" : undefined,
      subject: "unread",
      message: `${name} ${fault.cause}, so this rule ${OUTCOMES[load]}.`,
      help: fault.help,
      cause: {
        key: `scope ${dirname(path)}\0${fault.cause}\0${load}`,
        message: (count) =>
          `${name} ${fault.cause}, in ${count} rules of ${context.show(dirname(path))}/. Each ${OUTCOMES[load]}.`,
      },
      restsOn: [rule],
    };
  });
}

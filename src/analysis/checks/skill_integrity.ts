import { isLive, type Item } from "../../model/item.ts";
import { type ReasonCode, REASONS } from "../../model/reason.ts";
import { basename, child, dirname } from "../../workspace/paths.ts";
import { failed, type Workspace } from "../../workspace/workspace.ts";
import type { Check, Context, Observation } from "./check.ts";
import { isFlattenedLink } from "./shared/flattened.ts";
import { OtherRoutes } from "./shared/other_routes.ts";
import { tieOfLooseSkill } from "./shared/ties.ts";

/** The reasons for which a skill is dropped, each with its remedy. */
const HELP: Partial<Record<ReasonCode, string>> = {
  "no-skill-file": "Add a SKILL.md with a name and a description, or move the folder out of the skills folder.",
  "no-front-matter": "Start the file, on line 1, with a name and a description between two --- lines.",
  "invalid-front-matter": "Make the front matter valid YAML. A value that holds a colon and a space needs quotes.",
  "missing-field": "Add the field to the front matter.",
  "invalid-field": "Change the field in the front matter.",
  "link-not-followed":
    "Put a real file or folder in place of the link. Some agents follow a link to the folder, but not to SKILL.md.",
  "wrong-case": "Rename the file to SKILL.md.",
  "wrong-name": "Rename the file to SKILL.md.",
  "wrong-extension": "Rename the file to SKILL.md.",
  "wrong-depth": "Move it to <name>/SKILL.md, directly under the skills folder.",
  "wrong-folder": "Move the skill to a folder that the agent reads.",
  "wrong-key": "Use the settings key that the agent reads.",
  "wrong-encoding": "Save the file as UTF-8.",
  "too-large": "Move the detail to other files in the skill's folder, and link to them.",
};

function isHiddenByBom(workspace: Workspace, { path, reason }: Item): boolean {
  const file = reason.code === "no-front-matter" ? workspace.read(path) : undefined;
  return file !== undefined && !failed(file) && file.text.startsWith("\uFEFF---");
}

function remedyFor(workspace: Workspace, item: Item): Pick<Observation, "help" | "repair"> {
  const { path, realPath, reason: { code } } = item;
  if (isHiddenByBom(workspace, item)) {
    return {
      help: "Save the file as UTF-8 without a byte order mark.",
      repair: { type: "replace-text", path: realPath, start: 0, end: 1, text: "" },
    };
  }
  const to = child(dirname(path), "SKILL.md");
  const canRename = code === "wrong-case" && basename(path).toLowerCase() === "skill.md" && !workspace.exists(to);
  return { help: HELP[code]!, repair: canRename ? { type: "rename", path, to } : undefined };
}

/**
 * A folder with no Markdown but a README holds data or results, and one with variants of SKILL.md is a source from which
 * a skill is made. People also rename the file to switch a skill off.
 */
function isNoSkill(workspace: Workspace, { path, reason }: Item): boolean {
  if (reason.code !== "no-skill-file") return false;
  const entries = (workspace.list(path) ?? []).filter(({ name }) => !/^readme\./i.test(name));
  if (entries.some(({ name }) => /^skill.*[._-](?:old|bak|backup|off|disabled|deprecated)\b/i.test(name))) return true;
  return !entries.some(({ name }) => /\.mdx?$|^skill|^(?:references|scripts|assets)$/i.test(name)) ||
    entries.filter(({ name }) => /^SKILL\..+\.md$/.test(name)).length > 1;
}

function observe(
  { place: { workspace }, surfaces, show, items }: Context,
  routes: OtherRoutes,
  item: Item,
): Observation {
  const { agent, line, range, reason: { code, detail } } = item;
  // The link that is not followed may be the skill's folder.
  const isInLinkedFolder = code === "link-not-followed" && workspace.isLink(dirname(item.path));
  const path = isInLinkedFolder ? dirname(item.path) : item.path;
  const { name } = surfaces.find((surface) => surface.agent === agent)!;
  const parent = dirname(/^skill\.md$/i.test(basename(path)) ? dirname(path) : path);
  // Skills that are sorted into groups still have one fault for one reason.
  const folder = /^.*?\/\.[^/]+\/skills?(?=\/|$)/.exec(parent)?.[0] ?? parent;
  const isSample = /^(?:example|sample|template)(?:-skill)?$|^skill-template$|-example$/.test(basename(dirname(path)));
  const isLoose = code === "wrong-depth" && basename(path) !== "SKILL.md";
  // A rule that gives the path of a misplaced skill has the model open it.
  const isOpened = code === "no-skill-file"
    ? workspace.list(path)?.some(({ name }) =>
      routes.referrer({ ...item, path: child(path, name), realPath: child(item.realPath, name) })
    )
    : code === "wrong-depth" && routes.referrer(item) !== undefined;
  const isAlsoSubagent = isLoose &&
    items.some((one) =>
      one.agent === agent && one.kind === "subagent" && isLive(one) && basename(one.path) === basename(path)
    );
  return {
    severity: isOpened || isAlsoSubagent || isSample || isNoSkill(workspace, item) ? "fyi" : undefined,
    agents: [agent],
    path,
    line,
    range,
    message: code === "no-skill-file"
      ? "This skill folder has no SKILL.md, so nothing in it loads as a skill."
      : `${name} drops this skill: ${REASONS[code].words}${detail ? ` (${detail})` : ""}.`,
    // Agents give different reasons for one faulty header.
    subject: /front-matter|field/.test(code) ? "front-matter" : code,
    restsOn: [item],
    cause: {
      key: `${code === "wrong-depth" ? "misplaced" : code} skill ${show(folder)}`,
      message: (count) =>
        `${name} drops ${count} skills in ${show(folder)}/. For each, the reason is: ${REASONS[code].words}.`,
    },
    // Copies of a set of skills have one fault in each agent's folder.
    ties: code === "no-skill-file" ? [] : [`skill\0${code}\0${item.name}`, ...isLoose ? [tieOfLooseSkill(path)] : []],
    isAboutLink: code === "link-not-followed",
    ...remedyFor(workspace, item),
  };
}

export const skillIntegrity: Check = {
  id: "skill_integrity",
  severity: "warning",
  summary: "A skill folder has no SKILL.md, or an agent that scans it drops the skill.",
  explanation:
    "Agents differ in what they ask of a skill: front matter on line 1, valid YAML, a name and a description, " +
    "no byte order mark, a real file and not a link. One that falls short is left out of the catalogue, mostly " +
    "without a word. Only the agents that drop it are named. Extra keys, a README beside the skills and folders " +
    "of shared material such as `_shared` or `scripts` are fine. It is FYI for a folder that holds only data, a README, a skill file that is renamed as old or a file whose path a loaded rule gives, for a skill named as an example, and for a misplaced skill whose path a loaded rule gives or that is a subagent too.",
  remedy: "Give each skill a folder with a SKILL.md that opens with a `name` and a `description` in valid YAML.",
  before: { "AGENTS.md": "Use tabs.\n", ".agents/skills/release/SKILL.md": "Tag the commit, then publish.\n" },
  after: {
    "AGENTS.md": "Use tabs.\n",
    ".agents/skills/release/SKILL.md":
      "---\nname: release\ndescription: Publish a version.\n---\nTag the commit, then publish.\n",
  },
  isAboutText: true,
  run(context: Context): Observation[] {
    const routes = new OtherRoutes(context);
    return context.items.filter(({ kind, reason }) => kind === "skill" && reason.code in HELP)
      .filter(({ path }) => !isFlattenedLink(context.place.workspace, path))
      .map((item) => observe(context, routes, item));
  },
};

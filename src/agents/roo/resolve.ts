import { stringAt, stringsAt } from "../../formats/values.ts";
import { isLive, type Item } from "../../model/item.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { child } from "../../workspace/paths.ts";
import { findEach, findFirstIn } from "../shared/entry_files.ts";
import { filesIn, judgeFile, type Judgement, onRequest, type Opened, rejected } from "../shared/folders.ts";
import { dropAll, makeManual, shadow } from "../shared/outcomes.ts";
import type { Scan } from "../shared/scan.ts";
import { project, searchRoots, user } from "../shared/search.ts";
import { findSkills, judgeSkill } from "../shared/skills.ts";
import { placesOf, usualCommands, usualServers, VERBATIM_RULES } from "../shared/usual_searches.ts";
import { dialect } from "./dialect.ts";

export { dialect } from "./dialect.ts";

const PROJECT = { scope: "project" } as const;
const LITTER =
  /\.(?:DS_Store|bak|cache|crdownload|db|dmp|dump|eslintcache|lock|log|old|part|partial|py[co]|stackdump|sw[op]|te?mp)$/;

/** Every file counts, whatever its extension. */
function rulesIn(scan: Scan, folder: string, scope: Scope): Item[] {
  const { files, missed } = filesIn(scan, folder, { kind: "rule", extensions: [".md", ".txt", ""] }, { scope });
  const kept = files.filter(({ relativePath }) => !LITTER.test(relativePath));
  return [...missed, ...kept.flatMap((file) => judgeFile(scan, file, VERBATIM_RULES))];
}

/** The older single files are read only when no rules folder has a file, not even the user's. */
function commonRules(scan: Scan): Item[] {
  const rules = searchRoots(
    scan,
    placesOf(dialect.rules).reverse(),
    ({ path, origin }) => rulesIn(scan, path, origin.scope),
  );
  const older = findFirstIn(scan, scan.cwd, [".roorules", ".clinerules"], { ...PROJECT, skipsBlank: true });
  if (rules[0]) dropAll(older, { code: "hidden", by: rules[0].path });
  return [...rules, ...older];
}

function modeRules(scan: Scan): Item[] {
  return searchRoots(
    scan,
    [user(""), project(".roo")],
    ({ path, origin }) =>
      scan.list(path, "rule").filter(({ name }) => name.startsWith("rules-")).flatMap(({ name }) => {
        const rules = rulesIn(scan, child(path, name), origin.scope);
        for (const rule of rules.filter(isLive)) makeManual(rule, "it is sent only in the mode that its folder names");
        // Its mode for coding is what every other agent is always in.
        return name === "rules-code" ? rules : rules.map((rule) => ({ ...rule, ownMode: name.slice("rules-".length) }));
      }),
  );
}

function judge(opened: Opened): Judgement {
  const judgement = judgeSkill(dialect.skills.codec, opened);
  if (!judgement.catalogue) return judgement;
  if (judgement.name !== opened.name) return rejected("invalid-field", "name must equal the folder's name");
  const hasModes = stringsAt(opened.fields, "modeSlugs").length > 0 || stringAt(opened.fields, "mode");
  return hasModes ? onRequest("it is listed only in some modes") : judgement;
}

/** The start directory stands for the open folder. */
export function resolve(scan: Scan): Item[] {
  const shared = { borrowed: true };
  const roots = [
    project(".roo/skills"),
    project(".agents/skills", shared),
    user("skills"),
    user("~/.agents/skills", shared),
  ];
  const skills = findSkills(scan, { roots, depth: 1, dialect: dialect.skills.frontMatter, judge });
  shadow(skills);
  return [
    ...modeRules(scan),
    ...findFirstIn(scan, scan.cwd, ["AGENTS.md", "AGENT.md"], { ...PROJECT, skipsBlank: true }),
    ...findEach(scan, scan.cwd, ["AGENTS.local.md"], PROJECT),
    ...commonRules(scan),
    ...skills,
    ...usualCommands(scan, dialect.commands),
    ...usualServers(scan, dialect.servers),
  ];
}

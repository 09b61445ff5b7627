import { parseFrontMatter } from "../../formats/front_matter.ts";
import { stringAt } from "../../formats/values.ts";
import type { Item } from "../../model/item.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { basename, dirname } from "../../workspace/paths.ts";
import { failed } from "../../workspace/workspace.ts";
import { findFiles, type Found } from "../shared/find_files.ts";
import {
  catalogued,
  judgeFile,
  type Judgement,
  judgeSpec,
  lacksFields,
  onRequest,
  type Opened,
} from "../shared/folders.ts";
import { ignoredUnder } from "../shared/git.ts";
import { dropAll } from "../shared/outcomes.ts";
import type { Scan } from "../shared/scan.ts";
import { dialect } from "./dialect.ts";
import type { Source } from "./sources.ts";

const IGNORE_FILES = [".gitignore", ".ignore", ".fdignore"];

function judge(opened: Opened): Judgement {
  return lacksFields(opened, []) ??
    judgeSpec(
      dialect.skills.codec,
      opened.fields,
      ({ name = opened.name, description, manual }) =>
        manual ? { ...onRequest("it has disable-model-invocation: true"), name } : catalogued(name, description),
    );
}

/** Loose Markdown with no description is a README or a note, and was not meant as a skill. */
function isDescribed(scan: Scan, path: string): boolean {
  const file = scan.workspace.read(path);
  return !failed(file) &&
    stringAt(parseFrontMatter(file.text, dialect.skills.frontMatter).fields, "description") !== undefined;
}

function filesOf(scan: Scan, path: string): Found[] {
  if (scan.workspace.isFile(path)) return [{ path, relativePath: basename(path), name: basename(path) }];
  return findFiles(scan, path, {
    kind: "skill",
    skipsDotFiles: true,
    skipsDotFolders: true,
    skipsFolders: ["node_modules"],
    stopsAt: (names) => names.includes(SKILL_FILE),
  });
}

/** A folder with a `SKILL.md` is one skill. Elsewhere, loose Markdown files count at the top, or only below it. */
export function skillsFrom(scan: Scan, { path: root, base: { scope }, plugin, isShared = false }: Source): Item[] {
  const files = filesOf(scan, root);
  const skillFolders = new Set(files.filter(({ name }) => name === SKILL_FILE).map(({ path }) => dirname(path)));
  const isIgnored = ignoredUnder(scan.workspace, root, IGNORE_FILES);
  return files.flatMap(({ path, relativePath, name, missed }) => {
    const origin = { kind: "skill" as const, scope, plugin, path, name: basename(dirname(path)) };
    const atTop = !relativePath.includes("/");
    if (missed && !atTop && name !== SKILL_FILE) return [];
    if (missed) return scan.item({ ...origin, name: atTop ? basename(path) : origin.name, reason: missed });
    if (name !== SKILL_FILE) {
      const isMiscased = name.toLowerCase() === "skill.md";
      if (skillFolders.has(dirname(path)) || !(isMiscased || name.endsWith(".md"))) return [];
      if (atTop === isShared || !name.endsWith(".md")) {
        return isMiscased
          ? scan.item({ ...origin, reason: { code: "wrong-case", detail: `Pi reads ${SKILL_FILE}` } })
          : [];
      }
      if (!isMiscased && !isDescribed(scan, path)) return [];
    }
    const skill = judgeFile(scan, { origin, relativePath }, { dialect: dialect.skills.frontMatter, judge });
    if (isIgnored(path)) dropAll(skill, { code: "excluded", detail: "an ignore file matches it" });
    return skill;
  });
}

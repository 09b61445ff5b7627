import type { Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import type { SkillSpec } from "../../model/specs.ts";
import { SKILL_FILE } from "../../model/vocabulary.ts";
import { basename, child, dirname } from "../../workspace/paths.ts";
import type { Codec } from "./codecs/codec.ts";
import { findFiles, type Found, type SearchRules } from "./find_files.ts";
import {
  catalogued,
  type FolderFormat,
  judgeFile,
  type Judgement,
  judgeSpec,
  lacksFields,
  onRequest,
  type Opened,
} from "./folders.ts";
import type { Scan } from "./scan.ts";
import { type FolderOrigin, type Root, searchRoots, unlessBorrowed } from "./search.ts";

/** How an agent finds and judges skills. `depth: 1` is the usual `<folder>/SKILL.md` and no deeper. */
export interface SkillFormat extends SearchRules, Pick<FolderFormat, "dialect" | "judge"> {
  /** A `SKILL.md` directly in the searched folder counts. */
  inRoot?: boolean;
  /** The search goes on below a folder that is a skill. */
  insideSkills?: boolean;
  ignoresFileNameCase?: boolean;
}

export interface SkillSearch extends SkillFormat {
  roots: readonly Root[];
}

export function findSkills(scan: Scan, search: SkillSearch): Item[] {
  return searchRoots(scan, search.roots, ({ path, origin }) => skillsIn(scan, path, search, origin));
}

/** The usual judgement of a skill: it needs front matter that the codec accepts, and goes by its name or its folder's. */
export function judgeSkill(codec: Codec<SkillSpec>, opened: Opened): Judgement {
  return lacksFields(opened, []) ??
    judgeSpec(
      codec,
      opened.fields,
      ({ name = opened.name, description, manual }) =>
        manual ? { ...onRequest("disable-model-invocation is set"), name } : catalogued(name, description),
    );
}

/** The skills under a folder, each named after its own folder unless the judge says otherwise. */
export function skillsIn(scan: Scan, root: string, format: SkillFormat, { borrowed, ...place }: FolderOrigin): Item[] {
  const anyCase = format.ignoresFileNameCase || !scan.workspace.fs.caseSensitive;
  const isSkillFile = (name: string): boolean => name === SKILL_FILE || (anyCase && looksLikeSkillFile(name));
  if (!scan.isInFocus(root) || scan.workspace.stat(root).type === "missing") return [];
  const files = findFiles(scan, root, {
    ...format,
    kind: "skill",
    stopsAt: (names, depth) => !format.insideSkills && depth > 0 && names.some(isSkillFile),
  });

  const skills = files.flatMap(({ path, relativePath, name, missed }): Item[] => {
    if (!looksLikeSkillFile(name) && missed?.code !== "broken-link") return [];
    const atRoot = !relativePath.includes("/");
    const origin = { kind: "skill" as const, path, name: basename(dirname(path)), ...place };
    const passOver = (reason: Reason): Item[] => [scan.item({ ...origin, reason })];
    if (!looksLikeSkillFile(name)) {
      return atRoot ? [scan.item({ ...origin, name: name || undefined, reason: missed! })] : [];
    }
    if (missed) return passOver(missed);
    if (!isSkillFile(name)) {
      if (scan.workspace.exists(child(dirname(path), SKILL_FILE))) return [];
      return passOver({ code: "wrong-case", detail: `${scan.agentName} reads ${SKILL_FILE}` });
    }
    if (atRoot && !format.inRoot) {
      return passOver({ code: "wrong-depth", detail: "each skill needs a folder of its own" });
    }
    return judgeFile(scan, { origin, relativePath }, format);
  });
  const empty = foldersWithoutSkill(files).map((name) =>
    scan.item({ kind: "skill", ...place, path: child(root, name), name, reason: { code: "no-skill-file" } })
  );
  return unlessBorrowed({ ...place, borrowed }, [...skills, ...empty]);
}

function looksLikeSkillFile(name: string): boolean {
  return name === SKILL_FILE || name.length === SKILL_FILE.length && name.toLowerCase() === "skill.md";
}

/** Top-level folders that hold files but no skill at any depth. Those named as shared material are no skills. */
function foldersWithoutSkill(files: readonly Found[]): string[] {
  if (files.every(({ name }) => looksLikeSkillFile(name))) return [];
  const hasSkill = new Map<string, boolean>();
  for (const { relativePath, name } of files) {
    const slash = relativePath.indexOf("/");
    if (slash < 0 && looksLikeSkillFile(name)) return [];
    if (slash < 0 || name.startsWith(".")) continue;
    const folder = relativePath.slice(0, slash);
    hasSkill.set(folder, hasSkill.get(folder) || looksLikeSkillFile(name));
  }
  const sharedMaterial =
    /^[._]|(?:^|[-_])(?:shared|common)$|^(?:lib|scripts|references?|assets|templates|docs|utils|node_modules)$/;
  return [...hasSkill].filter(([folder, found]) => !found && !sharedMaterial.test(folder)).map(([folder]) => folder);
}

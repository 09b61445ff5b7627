import { dig, stringAt, stringsAt } from "../../../formats/values.ts";
import { isLive, type Item } from "../../../model/item.ts";
import type { Reason } from "../../../model/reason.ts";
import type { Scope } from "../../../model/vocabulary.ts";
import { child, join } from "../../../workspace/paths.ts";
import { layerSetting, lineOf } from "../config.ts";
import { catalogued, type Judgement, judgeSpec, lacksFields, onRequest, type Opened } from "../folders.ts";
import { drop, dropAll, makeManual, shadow } from "../outcomes.ts";
import type { Scan } from "../scan.ts";
import { type SkillFormat, skillsIn } from "../skills.ts";
import { dialect } from "./dialect.ts";
import type { Denial } from "./permissions.ts";
import { type OpenCodeSettings, switchedOff } from "./settings.ts";
import { expanded } from "./substitution.ts";

interface SkillFolder {
  path: string;
  scope: Scope;
  off?: Reason;
  entersDotFolders?: boolean;
}

const SKILLS: SkillFormat = { inRoot: true, insideSkills: true, dialect: dialect.skills.frontMatter, judge };

function judge(opened: Opened): Judgement {
  const { fields } = opened;
  return lacksFields(opened, []) ??
    judgeSpec(
      dialect.skills.codec,
      fields,
      ({ name }) =>
        fields.description === undefined
          ? { ...onRequest("it has no description, so it is not listed"), name }
          : catalogued(name!, stringAt(fields, "description")),
    );
}

function externalRoots(scan: Scan, { walk, fork: { prefix } }: OpenCodeSettings): SkillFolder[] {
  const allOff = switchedOff(scan, `${prefix}_DISABLE_EXTERNAL_SKILLS`);
  const claudeOff = switchedOff(scan, `${prefix}_DISABLE_CLAUDE_CODE`, `${prefix}_DISABLE_CLAUDE_CODE_SKILLS`);
  return [scan.home, ...walk].flatMap((folder) => {
    const common = { scope: folder === scan.home ? "user" : "project", entersDotFolders: true } as const;
    return [
      { ...common, path: join(folder, ".claude/skills"), off: allOff ?? claudeOff },
      { ...common, path: join(folder, dialect.skills.project), off: allOff },
    ];
  });
}

/** `skills` is `{paths, urls}`, or one list of both. */
function configuredRoots(scan: Scan, { layers, merged }: OpenCodeSettings): { folders: SkillFolder[]; unread: Item[] } {
  const unread: Item[] = [];
  const lists = Array.isArray(dig(merged, "skills")) ? [["skills"]] : [["skills", "paths"], ["skills", "urls"]];
  const folders = lists.flatMap((keys) => {
    const config = layerSetting(layers, ...keys);
    if (!config) return [];
    const { scope } = config, origin = { kind: "skill", scope } as const;
    return stringsAt(merged, ...keys).map((entry) => expanded(scan, config, entry)).flatMap((entry) => {
      if (/^https?:\/\//.test(entry)) {
        const reason: Reason = { code: "unreadable", detail: `${scan.agentName} fetches them from a URL` };
        const line = lineOf(config, ...keys);
        unread.push(scan.item({ ...origin, name: "skills URL", path: config.path, line, reason, evidence: "source" }));
        return [];
      }
      const path = scan.pathFrom(entry);
      if (scope === "project" && scan.workspace.stat(path).type === "missing") {
        unread.push(scan.item({ ...origin, path, reason: { code: "missing", by: config.path } }));
      }
      return [{ path, scope }];
    });
  });
  return { folders, unread };
}

/** Between identical copies the race has no effect. */
function dropCopies(skills: readonly Item[]): void {
  const firstWithText = new Map<string, Item>();
  for (const skill of skills.filter(isLive)) {
    const text = skill.text[0]?.source.text ?? skill.realPath;
    const first = firstWithText.get(text);
    if (first) drop(skill, { code: "duplicate", by: first.path });
    else firstWithText.set(text, skill);
  }
}

export function skillItems(scan: Scan, settings: OpenCodeSettings, denial: Denial): Item[] {
  const own = settings.folders.flatMap((folder) =>
    ["skill", "skills"].map((name) => ({ ...folder, path: child(folder.path, name) }))
  );
  const { folders, unread } = configuredRoots(scan, settings);
  const roots: SkillFolder[] = [...externalRoots(scan, settings), ...own, ...folders];
  const scanned = new Set<string>();
  const skills = roots.flatMap(({ path, scope, off, entersDotFolders }): Item[] => {
    if (scanned.has(path)) return [];
    if (!off) scanned.add(path);
    const found = skillsIn(scan, path, { ...SKILLS, skipsDotFolders: !entersDotFolders }, { scope });
    if (off) dropAll(found, off);
    return found;
  });
  for (const skill of skills) {
    const denied = denial(skill.name);
    if (!denied) continue;
    // It stays a command, which is all that a manual skill asks for. Any other is taken as switched off.
    const isManual = settings.fork.callsDeniedSkills && String(skill.fields?.["disable-model-invocation"]) === "true";
    if (isManual && isLive(skill)) makeManual(skill, denied.detail);
    else dropAll([skill], denied);
  }
  settings.confine?.(skills);
  dropCopies(skills.toReversed());
  shadow(skills.toReversed(), {
    race: `${scan.agentName} keeps whichever skill of this name it reads last, which varies`,
  });
  return [...unread, ...skills];
}

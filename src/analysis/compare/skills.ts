// Compares skills by body, bundled Markdown and load basis. How an agent words its catalogue is no difference.
import type { Difference, Hunk } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Item } from "../../model/item.ts";
import { basename, dirname } from "../../workspace/paths.ts";
import { oncePer } from "../checks/shared/once.ts";
import { approximated, type StandIn, standInForSkill } from "./approximation.ts";
import { differentContent, differentLoad, hunkOf, onlyIn, reversed, type View } from "./describe.ts";
import type { Document } from "./document.ts";
import { findHoldings, looseKeyOf, oncePerText } from "./holdings.ts";
import { pairOff } from "./pair_off.ts";
import { type Passage, weightOf } from "./passages.ts";
import { haveSameReach, isInView } from "./reach.ts";
import type { Side } from "./side.ts";

type Identity = (skill: Document) => string;

const bodyOf = oncePer((passages: readonly Passage[]): string => passages.map(({ key }) => key).join("\n"));
const byBody: Identity = ({ passages }) => bodyOf(passages);
const byName: Identity = ({ item }) => item.name.toLowerCase();
const byFolder: Identity = ({ source }) => basename(dirname(source.path)).toLowerCase();
const byNameAndText: Identity = oncePer((skill: Document): string => `${byName(skill)}\0${skill.source.text}`);

/** What makes two skills one when they are not one file, the surest sign first. */
const IDENTITIES = [byNameAndText, byName, byFolder, byBody];

/** Builds the look-up of the skills of a side that are one with a given skill. */
function skillsBy(identity: Identity): (side: Side, skill: Document) => readonly Document[] {
  const groupsOf = oncePer(({ skills }: Side): Map<string, Document[]> => groupBy(skills, identity));
  return (side, skill) => groupsOf(side).get(identity(skill)) ?? [];
}

/** Some agents name a skill by its front matter, and others by its folder. */
const withSameName = skillsBy(byName), withSameFolder = skillsBy(byFolder);
const LOOK_UPS = [withSameName, withSameFolder, skillsBy(byBody)];

/** The lines in which two copies differ, a hunk for each section. */
export function hunksBetween(a: Document, b: Document, view?: View): Hunk[] {
  if (a.source.text === b.source.text) return [];
  const unshared = (own: Document, other: Document): Map<string, Passage[]> => {
    const known = new Set(other.passages.map(({ key }) => key));
    let missing = own.passages.filter(({ key }) => !known.has(key));
    if (view && missing.length > 0) {
      const keyOf = looseKeyOf(view), alike = new Set(other.passages.map((passage) => keyOf(passage, other)));
      missing = missing.filter((passage) => !alike.has(keyOf(passage, own)));
    }
    return groupBy(missing, ({ section }) => section.key);
  };
  const [inA, inB] = [unshared(a, b), unshared(b, a)];
  return [...new Set([...inA.keys(), ...inB.keys()])].map((key) => {
    const [passagesA = [], passagesB = []] = [inA.get(key), inB.get(key)];
    return hunkOf(key && (passagesA[0] ?? passagesB[0])!.section.title, [a, passagesA], [b, passagesB]);
  });
}

function contentDifferences(view: View, a: Document, b: Document): Difference[] {
  const hunks = hunksBetween(a, b, view);
  return hunks.length > 0 ? [differentContent(view, a, b, hunks)] : [];
}

function bundleDifferences(view: View, a: Document, b: Document): Difference[] {
  const bundleA = view.own.bundleOf(a), bundleB = view.other.bundleOf(b);
  if (bundleA.size + bundleB.size === 0) return [];
  const alone = (from: View, own: typeof bundleA, other: typeof bundleA): Difference[] =>
    [...own].filter(([name, { passages }]) => !other.has(name) && passages.length > 0).map(([, file]) =>
      onlyIn(from, file)
    );
  return [
    ...alone(view, bundleA, bundleB),
    ...alone(reversed(view), bundleB, bundleA),
    ...[...bundleA].flatMap(([name, file]) =>
      bundleB.has(name) ? contentDifferences(view, file, bundleB.get(name)!) : []
    ),
  ];
}

/** An agent may call a skill model-picked, and still offer it only for its globs. */
function asScoped(item: Item): Item {
  return item.load === "skill-gated" && item.globs?.length ? { ...item, load: "path-scoped" } : item;
}

function loadDifference(view: View, a: Document, b: Document): Difference {
  const difference = differentLoad(view, a, b);
  const [by, scoped, offered] = asScoped(a.item).load === "path-scoped" ? [view, a, b] : [reversed(view), b, a];
  const isNearest = asScoped(scoped.item).load === "path-scoped" && offered.item.load === "skill-gated" &&
    !by.other.surface.traits?.scopesSkills;
  return isNearest ? approximated(by, difference, "unscoped-skill", scoped.passages) : difference;
}

function pairDifferences(view: View, a: Document, b: Document): Difference[] {
  const loads = haveSameReach([asScoped(a.item)], [asScoped(b.item)], view) ? [] : [loadDifference(view, a, b)];
  if (a.source.realPath === b.source.realPath && view.own.readsSameDiskAs(view.other)) return loads;
  return [...loads, ...contentDifferences(view, a, b), ...bundleDifferences(view, a, b)];
}

/** Whether the other agent gets most of a skill's body as a rule. */
const isRuleOnOtherSide = oncePerText((view: View, skill: Document): boolean => {
  const { passages } = skill;
  let mayLack = weightOf(passages) / 2;
  return passages.length > 0 &&
    passages.every((passage) => findHoldings(view, skill, passage) || (mayLack -= passage.key.length) >= 0);
});

function hasCopy(view: View, skill: Document, candidates: readonly Document[]): boolean {
  return candidates.some((twin) => hunksBetween(skill, twin, view).length === 0);
}

function lackOf(view: View, skill: Document): Difference[] {
  const has = (other: Side): StandIn | undefined => {
    if (
      hasCopy(view, skill, withSameName(other, skill)) || hasCopy(view, skill, withSameFolder(other, skill)) ||
      isRuleOnOtherSide({ ...view, other }, skill)
    ) return "exact";
    const indexed = other.indexedSkills(view.root).filter((one) => byFolder(one) === byFolder(skill));
    return skill.item.load !== "manual" && hasCopy(view, skill, indexed) ? "index" : undefined;
  };
  const standIn = standInForSkill(view, skill, has), lack = onlyIn(view, skill);
  return standIn === "exact" ? [] : [standIn ? approximated(view, lack, standIn, skill.passages) : lack];
}

function pairSkills({ own, other }: View): Map<Document, Document> {
  const pairs = new Map<Document, Document>();
  const isAlone = (skill: Document, side: Side): boolean => !side.skillAt(skill.source.realPath);
  for (const skill of own.skills) {
    const itself = other.skillAt(skill.source.realPath);
    if (itself) pairs.set(skill, itself);
  }
  if (pairs.size === own.skills.length || pairs.size === other.skills.length) return pairs;
  pairOff(own.skills.filter((one) => isAlone(one, other)), other.skills.filter((one) => isAlone(one, own)), IDENTITIES)
    .forEach((b, a) => pairs.set(a, b));
  return pairs;
}

/** The skills of the view's own side that are not among `paired`, and that the other side has no copy of. */
function unpairedSkills(view: View, paired: { has(skill: Document): boolean }): Document[] {
  // An agent that lists two copies of one skill has no skill more than one that lists it once.
  return view.own.skills.filter((skill) =>
    !paired.has(skill) && isInView(skill.item, view) && !hasCopy(view, skill, withSameName(view.other, skill))
  );
}

/** Whether the other side lacks a skill, with nothing in its place. It stops at the first. */
export function lacksSkill(view: View): boolean {
  const { own, other } = view;
  const isUnpairable = (skill: Document): boolean =>
    !other.skillAt(skill.source.realPath) && LOOK_UPS.every((alike) => alike(other, skill).length === 0);
  return own.skills.some((skill) =>
    isUnpairable(skill) && isInView(skill.item, view) && !isRuleOnOtherSide(view, skill) &&
    lackOf(view, skill).some(({ approximation }) => !approximation)
  );
}

/** Returns the differences, and the skills that are rules on the other side and so must be compared as text. */
export function compareSkills(view: View): { differences: Difference[]; asRules: Record<"a" | "b", Document[]> } {
  const pairs = pairSkills(view), differences: Difference[] = [];
  pairs.forEach((b, a) => differences.push(...pairDifferences(view, a, b)));
  const asRules: Record<"a" | "b", Document[]> = { a: [], b: [] };
  for (const [from, paired] of [[view, pairs], [reversed(view), new Set(pairs.values())]] as const) {
    for (const skill of paired.size < from.own.skills.length ? unpairedSkills(from, paired) : []) {
      if (isRuleOnOtherSide(from, skill)) asRules[from.label].push(skill);
      else differences.push(...lackOf(from, skill));
    }
  }
  return { differences, asRules };
}

// A row for each file and a cell for each agent. A cell's load is that of the file itself, as `why` gives it.

import { compareBytes } from "../../formats/text.ts";
import type { Delivery, Difference, Pair } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import { isLive, type Item } from "../../model/item.ts";
import { type Kind, type Load, LOADS, RULE_KINDS, type Scope, SCOPES } from "../../model/vocabulary.ts";
import { ancestry, child, dirname, isWithin } from "../../workspace/paths.ts";
import type { Comparison } from "./comparison.ts";
import type { View } from "./describe.ts";
import type { Document } from "./document.ts";
import { findHoldings } from "./holdings.ts";
import { weightOf } from "./passages.ts";
import { folderSpokenFor } from "./reach.ts";
import type { Side } from "./side.ts";

/** What an agent has in place of a file that it does not load. */
export type Substitute =
  /** Another file with all of its text, with some of it, or with other text, load or globs. */
  | { type: "copy" | "part" | "variant"; path: string }
  | { type: "index" }
  /** The file itself, when the agent is started in this folder. */
  | { type: "on-start"; path: string };

export interface MatrixCell {
  load: Load;
  /** The item that loads the file, or that passes it over. */
  item?: Item;
  isCut: boolean;
  substitute?: Substitute;
  /** How the agent's copy or its globs differ from another agent's. */
  variance?: Difference;
  certain: boolean;
}

export interface MatrixRow {
  kind: Kind;
  scope: Scope;
  path: string;
  /** The same for the copies of one rule. */
  rule: string;
  state: "differs" | "waived" | "approximated" | "alike";
  /** In the order of the sides. */
  cells: MatrixCell[];
}

export const ROW_STATES: readonly MatrixRow["state"][] = ["differs", "waived", "approximated", "alike"];

/** A real file, as the first agent that knows it has it. One that no agent loads has no document. */
interface File {
  path: string;
  realPath: string;
  item: Item;
  side: Side;
  document?: Document;
}

/** Less than this share of a file's text elsewhere is a coincidence. */
const SOME = 0.2;

const loaders = new WeakMap<Side, Map<string, Item>>();

/** The surest item that sends a real file, or the skill that it comes with. */
function loaderOf(side: Side, realPath: string): Item | undefined {
  let byFile = loaders.get(side);
  if (!byFile) {
    loaders.set(side, byFile = new Map());
    const live = side.surface.items.filter(isLive).sort((a, b) => LOADS.indexOf(b.load) - LOADS.indexOf(a.load));
    for (const item of live) {
      const lost = item.cut && new Set(item.cut.lost.map(({ source }) => source.realPath));
      for (const { source } of item.text) byFile.set(source.realPath, item);
      for (const file of [item.realPath, ...item.imports.map(({ from }) => from.realPath)]) {
        if (!lost?.has(file)) byFile.set(file, item);
      }
    }
  }
  if (byFile.has(realPath) || side.passedOverAt(realPath)) return byFile.get(realPath);
  return ancestry(dirname(realPath)).map((folder) => byFile.get(child(folder, "SKILL.md")))
    .find((item) => item?.kind === "skill");
}

function filesOf(sides: readonly Side[], differing: ReadonlySet<string>, withAlike: boolean): File[] {
  const files = new Map<string, File>(), folders = new Set([...differing].flatMap((path) => ancestry(dirname(path))));
  const add = (file: File): void => {
    const known = files.get(file.realPath);
    if (!known) files.set(file.realPath, file);
    else if (file.path === file.realPath) known.path = file.path;
  };
  for (const side of sides) {
    const bundled = side.skills.filter(({ source }) => folders.has(dirname(source.realPath)))
      .flatMap((skill) => [...side.bundleOf(skill).values()]).filter(({ source }) => differing.has(source.realPath));
    for (const document of [...side.rules, ...side.skills, ...bundled]) {
      const { source: { path, realPath }, item } = document;
      if (withAlike || differing.has(realPath)) add({ path, realPath, item, side, document });
    }
  }
  for (const side of withAlike ? sides : []) {
    for (const item of side.surface.items.filter(({ kind }) => RULE_KINDS.includes(kind))) {
      add({ path: item.path, realPath: item.realPath, item, side });
    }
  }
  return [...files.values()];
}

function copyIn(other: Side, { side: own, document }: File, root: string): Substitute | undefined {
  if (!document || document.passages.length === 0) return undefined;
  const view: View = { own, other, label: "a", root }, { passages, item } = document;
  const [first, second] = item.kind === "skill" ? ["skills", "rules"] as const : ["rules", "skills"] as const;
  const held = passages.flatMap((passage) => {
    const holdings = findHoldings(view, document, passage, first) ?? findHoldings(view, document, passage, second);
    return holdings?.map((holding) => ({ passage, path: holding.document.source.path })) ?? [];
  });
  const [most] = [...groupBy(held, ({ path }) => path)].sort((x, y) => y[1].length - x[1].length);
  const found = [...new Set(held.map(({ passage }) => passage))];
  if (found.length === passages.length) return { type: "copy", path: most![0] };
  if (passages.every(({ key }) => other.indexedRules(root).has(key))) return { type: "index" };
  return weightOf(found) >= SOME * weightOf(passages) ? { type: "part", path: most![0] } : undefined;
}

function cellOf(
  { root, cwd, around }: Comparison,
  here: Side,
  file: File,
  variance?: [Difference, Delivery],
): MatrixCell {
  const { realPath } = file, { agent } = here.surface;
  const isProjects = (folder: string): boolean => around !== undefined && folder !== cwd && isWithin(root, folder);
  const folder = folderSpokenFor(root, file.path), home = folderSpokenFor(root, file.item.via[0] ?? file.item.path);
  const loader = loaderOf(here, realPath), isBelow = !loader && isProjects(folder) && isWithin(cwd, folder);
  const side = isBelow ? around!.afterReadingIn(agent, folder) : here;
  const item = isBelow ? loaderOf(side, realPath) : loader;
  if (item) {
    const isCut = item.cut?.lost.some(({ source }) => source.realPath === realPath) ?? false;
    const isOwn = variance && here.realPathOf(variance[1].path) === realPath &&
      variance[0].a!.load === variance[0].b!.load;
    return {
      load: item.load,
      item,
      isCut,
      variance: isOwn ? variance[0] : undefined,
      certain: item.status !== "unknown",
    };
  }
  const passedOver = side.passedOverAt(realPath), there = isProjects(home) ? around!.startedIn(agent, home) : undefined;
  const substitute: Substitute | undefined = there && loaderOf(there, realPath)
    ? { type: "on-start", path: home }
    : variance
    ? { type: "variant", path: variance[1].path }
    : copyIn(side, file, root) ?? (there && copyIn(there, file, root));
  const certain = passedOver?.status !== "unknown" && !side.isObscured(file.item.kind);
  return { load: "never", item: passedOver, isCut: false, substitute, variance: variance?.[0], certain };
}

/** Names each row's rule after the first of its copies. A rule that an entry file holds among others is not its copy. */
function withRules(rows: readonly MatrixRow[]): MatrixRow[] {
  const byPath = new Map(rows.map((row) => [row.path, row]));
  return rows.map((row) => {
    const copies = row.cells.flatMap(({ substitute }) =>
      substitute?.type === "copy" || substitute?.type === "variant" ? byPath.get(substitute.path) ?? [] : []
    ).filter(({ kind }) => (kind === "instructions") === (row.kind === "instructions"));
    return { ...row, rule: [row, ...copies].map(({ path }) => path).sort(compareBytes)[0]! };
  });
}

export interface MatrixOptions {
  /** The default is those of the comparison. */
  pairs?: readonly Pair[];
  /** With these sides, from other folders, every file that any side knows gets a row, and not only those that differ. */
  everyFileOf?: readonly Side[];
}

/** What differs comes first, and the copies of a rule stand together. */
export function matrixOf(
  comparison: Comparison,
  { pairs = comparison.pairs, everyFileOf }: MatrixOptions = {},
): MatrixRow[] {
  const { sides } = comparison, real = (path: string): string => sides[0]!.realPathOf(path);
  const filesIn = (list: "differences" | "intentional" | "approximated"): Set<string> =>
    new Set(
      pairs.flatMap((pair) => pair[list]).filter(({ kind, reference }) => RULE_KINDS.includes(kind) && !reference)
        .flatMap(({ path, a, b }) => a && b ? [a.path, b.path] : [path]).map(real),
    );
  const states = [filesIn("differences"), filesIn("intentional"), filesIn("approximated")];
  const variances = new Map<string, [Difference, Delivery]>();
  for (const pair of pairs) {
    const lacked = new Set(pair.differences.filter(({ type }) => type.startsWith("only_in")).map(({ path }) => path));
    for (const difference of [...pair.intentional, ...pair.differences]) {
      const { a, b, kind, type, endLine } = difference;
      // A reworded section does not make a copy of a file whose other sections are missing.
      if (a && b && lacked.has(a.path) && lacked.has(b.path)) continue;
      if (!a || !b || !RULE_KINDS.includes(kind) || (type === "different_load" && endLine !== undefined)) continue;
      variances.set(`${pair.b}\0${real(a.path)}`, [difference, b]).set(`${pair.a}\0${real(b.path)}`, [difference, a]);
    }
  }
  const rows = filesOf([...sides, ...everyFileOf ?? []], states[0]!, everyFileOf !== undefined).map((
    file,
  ): MatrixRow => ({
    kind: file.item.kind,
    scope: file.item.scope,
    path: file.path,
    rule: file.path,
    state: ROW_STATES[states.findIndex((files) => files.has(file.realPath))] ?? "alike",
    cells: sides.map((side) =>
      cellOf(comparison, side, file, variances.get(`${side.surface.agent}\0${file.realPath}`))
    ),
  }));
  const rank = ({ scope, state, kind }: MatrixRow): number =>
    100 * SCOPES.indexOf(scope) + 10 * ROW_STATES.indexOf(state) + RULE_KINDS.indexOf(kind);
  return withRules(rows).sort((x, y) =>
    rank(x) - rank(y) || compareBytes(x.rule, y.rule) || compareBytes(x.path, y.path)
  );
}

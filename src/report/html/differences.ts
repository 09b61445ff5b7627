// Both sides of each rule, skill, server or hook that two agents have in different forms.

import type { Context } from "../../analysis/checks/check.ts";
import { documentsOf } from "../../analysis/compare/document.ts";
import { hunksBetween } from "../../analysis/compare/skills.ts";
import type { Difference, Pair } from "../../model/difference.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Item } from "../../model/item.ts";
import { KINDS, RULE_KINDS } from "../../model/vocabulary.ts";
import type { Display } from "../display.ts";
import { detailsOf } from "../item_facts.ts";
import { differenceId } from "./anchors.ts";
import { driftMarkup } from "./drift.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { pathMarkup } from "./matrix.ts";

function sideBySide(heads: readonly Content[], rows: readonly (readonly [string, string, string])[]): Markup {
  const cell = (side: string, own: string, other: string): Markup =>
    markup`<td class="${side}"><div class="line"><code>${
      own === other ? own : markup`<mark>${own || "none"}</mark>`
    }</code></div></td>`;
  return markup`<div class="drift"><table><thead><tr>${
    heads.map((head) => markup`<th scope="col">${head}</th>`)
  }</tr></thead>
    ${
    rows.filter(([, a, b]) => a || b).map(([label, a, b]) =>
      markup`<tbody><tr><th colspan="2" scope="rowgroup">${label}</th></tr><tr>${cell("a", a, b)}${
        cell("b", b, a)
      }</tr></tbody>`
    )
  }</table></div>`;
}

/** Items keep only masks, so what differs in a secret's place is named and not shown. */
function toolRows(
  display: Display,
  items: readonly (Item | undefined)[],
  { fields = [], arguments: stretch }: Difference,
): [string, string, string][] {
  const [a, b] = items.map((item) => new Map(item ? detailsOf(display, item) : []));
  const labels = ["transport", "command", "url", "variables", "headers"];
  const rows = labels.map((label): [string, string, string] => [label, a!.get(label) ?? "", b!.get(label) ?? ""]);
  const isShown = stretch !== undefined && stretch.a.join() !== stretch.b.join();
  if (isShown) rows.push(["arguments", stretch.a.join(" "), stretch.b.join(" ")]);
  const unseen = fields.filter((field) => a!.get(field) === b!.get(field) && !(field === "arguments" && isShown));
  return [
    ...rows,
    ...unseen.map((field): [string, string, string] => [`${field}, which can hold secrets`, "one value", "another"]),
  ];
}

function bodyOf(display: Display, context: Context, pair: Pair, difference: Difference): Content {
  const { type, kind, name, hunks, fields } = difference, a = difference.a!, b = difference.b!;
  if (hunks) return driftMarkup(display, { a: a.path, b: b.path, hunks });
  const heads = ([[pair.a, a], [pair.b, b]] as const)
    .map(([agent, { path, line }]) => markup`${agent}: <code>${display.location(path, line)}</code>`);
  if (type === "different_load") {
    return sideBySide(heads, [["load", a.load, b.load], [
      "globs",
      a.globs?.join(", ") ?? "",
      b.globs?.join(", ") ?? "",
    ]]);
  }
  const items = ([[pair.a, a], [pair.b, b]] as const).map(([agent, { path, line }]) =>
    context.items.find((item) =>
      item.agent === agent && item.kind === kind && item.path === path && (item.line ?? 1) === line &&
      (kind !== "mcp" || item.server?.key.toLowerCase() === name.toLowerCase() || item.name === name)
    )
  );
  if (!fields?.includes("prompt") || !items[0] || !items[1]) {
    return sideBySide(heads, toolRows(display, items, difference));
  }
  const [ours, theirs] = items.map((item) => documentsOf(item!, context.project.passages)[0]);
  return ours && theirs && ours.source.embeddedAt === undefined && theirs.source.embeddedAt === undefined
    ? driftMarkup(display, { a: a.path, b: b.path, hunks: hunksBetween(ours, theirs) })
    : sideBySide(heads, [["prompt", "one text", "another"]]);
}

export function differencesSection(display: Display, context: Context, pairs: readonly Pair[]): Content {
  const all = pairs.flatMap((pair) =>
    [...pair.differences, ...pair.intentional].filter(({ a, b }) => a && b).map((difference) => ({ pair, difference }))
  ).sort((x, y) => KINDS.indexOf(x.difference.kind) - KINDS.indexOf(y.difference.kind));
  const cards = Array.from(groupBy(all, ({ difference }) => differenceId(display, difference)), ([id, [first]]) => {
    const { pair, difference } = first!, { type, kind, name, path, intentional } = difference;
    const subject = RULE_KINDS.includes(kind)
      ? pathMarkup(display, path)
      : markup`${kind === "mcp" ? "MCP server" : kind} <code>${name}</code>`;
    const how = type === "different_load" ? "loads differently" : "differs";
    return markup`<details id="${id}"><summary>${subject} ${how} in ${pair.a} and ${pair.b}${
      intentional !== undefined && markup` <small>intentional: ${intentional}</small>`
    }</summary>${bodyOf(display, context, pair, difference)}</details>\n`;
  });
  return cards.length > 0 && markup`<section id="copies"><h2><a href="#copies">Copies that differ</a></h2>
    <div class="card copies">${cards}</div></section>`;
}

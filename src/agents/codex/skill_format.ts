// How Codex finds a SKILL.md and judges its front matter.
import { findHeader, parseFrontMatter } from "../../formats/front_matter.ts";
import { withSingleSpaces } from "../../formats/text.ts";
import { catalogued, type Judgement, judgeSpec, lacksFields, type Opened, rejected } from "../shared/folders.ts";
import type { SkillFormat } from "../shared/skills.ts";
import { dialect } from "./dialect.ts";

const { codec, frontMatter, skillFields } = dialect.skills;

function linesOf(lines: readonly string[], key: string): string[] {
  return lines.filter((line) => line[key.length] === ":" && line.startsWith(key));
}

/** White space collapses, and a number or flag counts as it is written. */
function oneLine(value: unknown, line = ""): unknown {
  if (typeof value === "string") return withSingleSpaces(value).trim();
  if (value === undefined || typeof value === "object") return value;
  return /:\s+([^\s#]+)/.exec(line)?.[1] ?? String(value);
}

/** Codex allows space before the dashes. Moving it behind them keeps every offset. */
function judge(opened: Opened): Judgement {
  if (opened.state !== "absent") return judgeHeader(opened, opened.file.text);
  const text = opened.file.text.replace(/^([ \t]+)---/gm, "---$1");
  const header = parseFrontMatter(text, frontMatter);
  const body = { ...opened.body, start: header.bodyStart };
  return { ...judgeHeader({ ...opened, ...header }, text), fields: header.fields, text: [body] };
}

function judgeHeader(opened: Opened, text: string): Judgement {
  const unparsed = lacksFields(opened, []);
  if (unparsed) return unparsed;
  const { fields } = opened;
  const lines = (findHeader(text)?.yaml ?? "").split("\n");
  // Keys that Codex does not read may repeat.
  const repeated = skillFields.only.find((key) => linesOf(lines, key).length > 1);
  if (repeated) return rejected("invalid-front-matter", `${repeated} is set twice`);
  const [name, description] = ["name", "description"].map((key) => oneLine(fields[key], linesOf(lines, key)[0]));
  const entry = { ...fields, name: name || opened.name, description };
  return judgeSpec(codec, entry, (spec) => ({ description: spec.description, ...catalogued(spec.name!) }));
}

export const SKILL_FORMAT: SkillFormat = {
  depth: 6,
  inRoot: true,
  insideSkills: true,
  skipsDotFolders: true,
  skipsLinkedFiles: true,
  entryLimit: 20_000,
  dialect: frontMatter,
  judge,
};

// How Codex finds a SKILL.md and judges its front matter.
import { parseYaml } from "../../formats/yaml.ts";
import { isRecord } from "../../formats/values.ts";
import { catalogued, lacksFields, type Opened, rejected, type Ruling } from "../shared/folders.ts";
import type { SkillFormat } from "../shared/skills.ts";

const MAX_NAME = 64;

/** Quotes one-line values, at any depth, that hold a bare colon or only look like a YAML list or table. */
function repair(yaml: string): string {
  let blockIndent = Infinity;
  return yaml.split(/\r?\n/).map((line) => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) return line;
    const [, key, written = ""] = /^([^:]+:)\s(.*)$/.exec(line) ?? [];
    const value = written.replace(/(?:^|\s)#.*$/, "").trim();
    blockIndent = /^[|>]/.test(value) ? indent : Infinity;
    if (/^["'|>]/.test(value)) return line;
    const needsQuotes = /:\s/.test(value) || (/^[[{@`]/.test(value) && !parseYaml(value).ok);
    return needsQuotes ? `${key} ${JSON.stringify(value)}` : line;
  }).join("\n");
}

/** Any scalar passes for text, and white space collapses. A list or table gives `undefined`. */
function oneLine(value: unknown): string | undefined {
  return typeof value === "object" && value !== null ? undefined : String(value ?? "").replace(/\s+/g, " ").trim();
}

function judge(opened: Opened): Ruling {
  const unparsed = lacksFields(opened, []);
  if (unparsed) return unparsed;
  const { fields } = opened;
  const written = oneLine(fields.name), description = oneLine(fields.description);
  if (written === undefined) return rejected("invalid-field", "name must be text");
  if (description === undefined) return rejected("invalid-field", "description must be text");
  if (!isRecord(fields.metadata ?? {})) return rejected("invalid-field", "metadata must be a table");
  if (description === "") return rejected("missing-field", "description");
  const name = written || opened.name;
  if ([...name].length > MAX_NAME) return rejected("invalid-field", `name is over ${MAX_NAME} characters`);
  return { ...catalogued(name), description };
}

export const SKILL_FORMAT: SkillFormat = {
  depth: 6,
  inRoot: true,
  insideSkills: true,
  skipsDotFolders: true,
  skipsLinkedFiles: true,
  entryLimit: 20_000,
  dialect: { rejectsBom: true, repair },
  judge,
};

import type { Range } from "../../model/segment.ts";
import { hunkOf } from "../compare/describe.ts";
import type { Part } from "../coverage/sections.ts";
import type { Check } from "./check.ts";
import {
  aboutSection,
  linesOfSection,
  sectionsThatAre,
  sectionWords,
  unlessGenerated,
  wholeDocument,
} from "./shared/section_drift.ts";

const withTests = (command: string): string => `## Style\n\nUse tabs.\n\n## Tests\n\nRun \`${command}\`.\n`;

export const divergedSection: Check = {
  id: "diverged_section",
  severity: "warning",
  summary: "A section differs between `AGENTS.md` and a copy of it.",
  explanation: "The agents work under different versions of one rule. Wrapping, bullets, order, comments, the title, " +
    "a generator's banner and the name of the file or agent are no difference. " +
    "The same text under a heading that only the copy has is reported here, once. All the sections of one copy are one finding, under the id of the first that is gravest. It is FYI when the text is only reworded, is about one agent, or is the opening of a generated file or one that names its source.",
  remedy: "Put the right text in `AGENTS.md`. Then renew the copy, or replace it with an import or a link.",
  before: { "AGENTS.md": withTests("make test"), "CLAUDE.md": withTests("npm test") },
  after: { "AGENTS.md": withTests("make test"), "CLAUDE.md": "@AGENTS.md\n" },
  run: (context) =>
    sectionsThatAre(context, "diverged").map((section) => {
      const { authority, copy, drift, restsOn } = section;
      const original = context.show(authority.path);
      const { key, title } = drift.authority.section;
      const isRenamed = key !== drift.copy.section.key;
      const rangesOf = ({ section, passages }: Part): Range[] => isRenamed ? [section, ...passages] : passages;
      const hunk = hunkOf(
        key && title,
        [wholeDocument(restsOn[0]!, authority), rangesOf(drift.authority)],
        [wholeDocument(restsOn[0]!, copy), rangesOf(drift.copy)],
      );
      const place = `${original}:${hunk.a[0]?.line ?? linesOfSection(authority, drift.authority).line}`;
      const how = isRenamed ? "stands under another heading than in" : "differs from";
      return {
        ...aboutSection(context, section),
        line: hunk.b[0]?.line ?? linesOfSection(copy, drift.copy).line,
        subject: key,
        message: `In this copy, ${sectionWords(drift.authority)} ${how} ${place}.`,
        help: unlessGenerated(
          context,
          section,
          `Put the right text in ${original}. Then renew the copy, or replace it with an import or a link.`,
        ),
        drift: { a: authority.path, b: copy.path, hunks: [hunk] },
      };
    }),
};

import type { Check } from "./check.ts";
import {
  aboutSection,
  linesOfSection,
  sectionsThatAre,
  sectionWords,
  unlessGenerated,
} from "./shared/section_drift.ts";

const STYLE = "## Style\n\nUse tabs.\n";
const RELEASES = "\n## Releases\n\nTag only from main.\n";

export const hostOnlySection: Check = {
  id: "host_only_section",
  severity: "warning",
  summary: "A copy of `AGENTS.md` has a section of its own.",
  explanation: "Agents that read only `AGENTS.md` miss the section, and it is lost when the copy is next renewed. " +
    "Sections that are added after an import of `AGENTS.md` are a proper delta, and are not reported. It is FYI in a copy that says it is generated.",
  remedy:
    "Move the section to `AGENTS.md`. If it is for one agent only, import `AGENTS.md` and keep only that section.",
  before: { "AGENTS.md": STYLE, "CLAUDE.md": STYLE + RELEASES },
  after: { "AGENTS.md": STYLE, "CLAUDE.md": `@AGENTS.md\n${RELEASES}` },
  run: (context) =>
    sectionsThatAre(context, "host-only").map((section) => {
      const { authority, copy, drift } = section;
      const original = context.show(authority.path);
      return {
        ...aboutSection(context, section),
        ...linesOfSection(copy, drift.copy),
        subject: drift.copy.section.key,
        message: `This copy has ${sectionWords(drift.copy)}, which ${original} lacks.`,
        help: unlessGenerated(
          context,
          section,
          `Move it to ${original}. If it is for this agent only, import ${original} in place of the copied text.`,
        ),
      };
    }),
};

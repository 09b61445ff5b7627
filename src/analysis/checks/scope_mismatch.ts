import type { Check } from "./check.ts";
import { unmatchedGlobs } from "./shared/unmatched_globs.ts";
import { unreadScopes } from "./shared/unread_scope.ts";

export const scopeMismatch: Check = {
  id: "scope_mismatch",
  severity: "warning",
  summary: "A rule looks scoped but always or never loads, or none of its globs matches a file.",
  explanation: "Each agent has its own key for a rule's globs (`paths`, `globs`, `applyTo`, `fileMatchPattern`) and " +
    "passes over the others, as it does a header that it cannot parse or that stands below a comment or a title. Another agent's key is fine beside the " +
    "agent's own, and so are globs on a rule that says it is always on. Globs are matched as the agent matches " +
    "them, and one match is enough. They are not judged in a user's own rules, where they point at ignored files, " +
    "linked folders or other checkouts, in a project that has no files of its own yet, or when the search would " +
    "take too long. It is FYI when only a looser reading finds files and the agent's matching is untested, for kinds of file, or tests, that the project has none of, for a sample rule, for a folder that holds only a README or that git never had, and where nearly all of a project's scoped rules match nothing, as in a kit for other projects. A copy of the rule shares its finding, and does not raise it.",
  remedy: "Put the globs under the key that the agent reads, in a header that it can parse, and point them at files " +
    "that exist.",
  before: { ".claude/rules/api.md": "---\nglobs: src/api/**\n---\nValidate every input.\n", "src/api/users.ts": "" },
  after: { ".claude/rules/api.md": "---\npaths: src/api/**\n---\nValidate every input.\n", "src/api/users.ts": "" },
  isAboutText: true,
  run: (context) => [...unreadScopes(context), ...unmatchedGlobs(context)],
};

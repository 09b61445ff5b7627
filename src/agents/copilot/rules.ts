import type { Item } from "../../model/item.ts";
import { wholeSegment } from "../../model/segment.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { isWithin, join } from "../../workspace/paths.ts";
import { PLAIN_GLOBS } from "../shared/codecs/glob_styles.ts";
import { isClaudeFolder } from "../shared/copilot_family.ts";
import { type FolderFormat, itemsIn, type Judgement, judgeSpec, type Opened } from "../shared/folders.ts";
import type { Scan } from "../shared/scan.ts";
import { scopedTo } from "../shared/scopes.ts";
import { dialect } from "./dialect.ts";
import { dropOutsideLinks, endFolders } from "./instructions.ts";
import { foldersIn } from "./settings.ts";

const { codec, extension, frontMatter, project, user } = dialect.rules;
const RULE_FOLDERS = [project, ".claude/rules"];

/** `subfolder` is set for a rule that only a read in that folder discovers. */
function judge(scan: Scan, { fields, file, name }: Opened, subfolder?: string): Judgement {
  return judgeSpec(codec, fields, ({ globs, description }) => {
    if (!globs) {
      return subfolder === undefined
        ? { reason: { code: "always-rule" } }
        : { reason: { code: "subfolder" }, base: subfolder, sent: true };
    }
    const base = scan.projectRoot, matchesGlobs = codec.globStyle.matcher(codec.patternsIn(fields));
    const matches = (path: string): boolean => isWithin(subfolder ?? base, join(base, path)) && matchesGlobs(path);
    const catalogue = subfolder === undefined ? { name, description } : undefined;
    // The globs are in the common spelling already, where `*.ts` is the top folder alone.
    return { ...scopedTo(scan, file.path, { globs, base, style: PLAIN_GLOBS, matches }), catalogue };
  });
}

function rulesIn(
  scan: Scan,
  folder: string,
  { scope, subfolder, borrowed = isClaudeFolder(folder) }: { scope: Scope; subfolder?: string; borrowed?: boolean },
): Item[] {
  const format: FolderFormat = {
    kind: "rule",
    nativeKind: "instructions",
    extensions: [isClaudeFolder(folder) ? ".md" : extension],
    ignoresExtensionCase: true,
    skipsDotFiles: true,
    skipsDotFolders: true,
    skipsLinkedFolders: true,
    dialect: frontMatter,
    judge: (opened) => ({ ...judge(scan, opened, subfolder), text: [wholeSegment(opened.file)] }),
  };
  return itemsIn(scan, folder, format, { scope, borrowed, since: isClaudeFolder(folder) ? "1.0.89" : undefined });
}

export function startRules(scan: Scan): Item[] {
  const inProject = endFolders(scan).flatMap((folder) => RULE_FOLDERS.map((name) => join(folder, name)));
  const custom = foldersIn(scan, "COPILOT_CUSTOM_INSTRUCTIONS_DIRS")
    .flatMap((folder) => [folder, join(folder, project)]);
  return [
    ...rulesIn(scan, join(scan.configDir, user), { scope: "user" }),
    ...inProject.flatMap((folder) => rulesIn(scan, folder, { scope: "project" })),
    ...custom.flatMap((folder) => rulesIn(scan, folder, { scope: "user", borrowed: true })),
  ];
}

export function nestedRules(scan: Scan, subfolder: string): Item[] {
  const rules = RULE_FOLDERS.flatMap((name) => rulesIn(scan, join(subfolder, name), { scope: "project", subfolder }));
  return dropOutsideLinks(scan, rules);
}

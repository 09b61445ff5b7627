import { compareLocale } from "../../formats/text.ts";
import { stringAt, stringsAt } from "../../formats/values.ts";
import { isLive, type Item } from "../../model/item.ts";
import { segmentText } from "../../model/segment.ts";
import { isWithin, join } from "../../workspace/paths.ts";
import { MANUAL_KEY } from "../shared/copilot_codecs.ts";
import { type CopilotPlugin, isClaudeFolder, limitSkillList, pluginParts } from "../shared/copilot_family.ts";
import {
  catalogued,
  type FolderFormat,
  itemsIn,
  type Judgement,
  judgeSpec,
  lacksFields,
  onRequest,
  type Opened,
} from "../shared/folders.ts";
import { dropAll, shadow } from "../shared/outcomes.ts";
import type { Scan } from "../shared/scan.ts";
import type { FolderOrigin } from "../shared/search.ts";
import { skillsIn } from "../shared/skills.ts";
import { dialect, MAX_DESCRIPTION } from "./dialect.ts";
import { type CopilotSettings, foldersIn, foldersUpwards } from "./settings.ts";

const DEFAULT_BUDGET = 15_000, ENTRY_OVERHEAD = 94;

function listed({ fields, body }: Opened, name: string): Judgement {
  const description = stringAt(fields, "description") ||
    segmentText(body).split("\n").map((line) => line.trim()).filter((line) => line && !line.startsWith("#"))
      .slice(0, 3).join(" ").slice(0, MAX_DESCRIPTION);
  return { name, description, ...fields[MANUAL_KEY] === true ? onRequest(MANUAL_KEY) : catalogued(name, description) };
}

function judge(opened: Opened): Judgement {
  const entry = { ...opened.fields, name: stringAt(opened.fields, "name") || opened.name };
  return lacksFields(opened, []) ?? judgeSpec(dialect.skills.codec, entry, () => listed(opened, entry.name));
}

const COMMANDS: FolderFormat = {
  kind: "command",
  extensions: [dialect.commands.extension],
  depth: 0,
  judge: (opened) =>
    opened.state === "invalid"
      ? lacksFields(opened, [])!
      : judgeSpec(dialect.commands.codec, { name: opened.name, ...opened.fields }, () => listed(opened, opened.name)),
};

/** Skills of one name from several plugins all stay, each under `plugin:name`. */
function qualifyClashes(fromPlugins: readonly Item[]): void {
  const live = fromPlugins.filter(isLive);
  const owners = new Map<string, Set<string | undefined>>();
  for (const { name, plugin } of live) owners.set(name, (owners.get(name) ?? new Set()).add(plugin));
  for (const item of live) if (owners.get(item.name)!.size > 1) qualify(item);
}

export function qualify(item: Item): void {
  item.name = `${item.plugin}:${item.name}`;
  if (item.catalogue) item.catalogue.name = item.name;
}

function applySwitches({ user }: CopilotSettings, items: readonly Item[]): void {
  const disabled = new Set(stringsAt(user?.value, "disabledSkills"));
  dropAll(items.filter(({ name }) => disabled.has(name)), { code: "switched-off", by: user?.path });
}

export function skillsAndCommands(scan: Scan, settings: CopilotSettings, plugins: readonly CopilotPlugin[]): Item[] {
  const { user } = settings;
  const inSetting = (key: string): string[] => stringsAt(user?.value, key).map((path) => scan.pathFrom(path));
  const ignored = inSetting("ignoredSkillsLocations");
  // The items are listed as they are found, but those of one folder rank by name.
  const found = new Map<string, Item[]>();
  const findIn = (folder: string, place: FolderOrigin = { scope: "user" }): Item[] => {
    if (found.has(folder)) return [];
    const format = { inRoot: true, skipsDotFolders: true, dialect: dialect.skills.frontMatter, judge };
    const skills = skillsIn(scan, folder, format, { ...place, borrowed: isClaudeFolder(folder) });
    found.set(folder, skills);
    const excluded = skills.filter(({ path, fields }) =>
      fields && ignored.some((location) => isWithin(location, path))
    );
    dropAll(excluded, { code: "excluded", detail: "by ignoredSkillsLocations", by: user?.path });
    for (const skill of excluded) skill.evidence = "source";
    return skills.toSorted((a, b) => compareLocale(a.name, b.name));
  };
  const commandsIn = (folder: string, place: FolderOrigin): Item[] =>
    itemsIn(scan, folder, COMMANDS, { ...place, borrowed: true });

  const own = [
    ...[".github/skills", dialect.skills.project, ".claude/skills"].flatMap((name) => foldersUpwards(scan, name))
      .flatMap(({ folder, scope }) => findIn(folder, { scope })),
    ...findIn(join(scan.configDir, dialect.skills.user)),
    ...scan.env.COPILOT_HOME ? [] : findIn(join(scan.home, ".agents/skills")),
  ];
  const fromPlugins = pluginParts(scan, plugins, "skills", findIn);
  const taken = new Set(own.filter(isLive).map(({ name }) => name));
  qualifyClashes(fromPlugins.filter(({ name }) => !taken.has(name)));
  const custom = [...foldersIn(scan, "COPILOT_SKILLS_DIRS"), ...inSetting("skillDirectories")].flatMap((path) =>
    findIn(path)
  );
  const commands = [
    ...foldersUpwards(scan, dialect.commands.project).flatMap(({ folder, scope }) => commandsIn(folder, { scope })),
    ...pluginParts(scan, plugins, "commands", commandsIn),
  ];
  const all = [...own, ...fromPlugins, ...custom, ...commands];
  applySwitches(settings, shadow(all));
  const characters = Number(scan.env.SKILL_CHAR_BUDGET) > 0 ? Number(scan.env.SKILL_CHAR_BUDGET) : DEFAULT_BUDGET;
  limitSkillList(scan, all, { characters, overhead: () => ENTRY_OVERHEAD, evidence: "tested" });
  return [...[...found.values()].flat(), ...commands];
}

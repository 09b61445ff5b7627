import { nearest } from "../../formats/suggest.ts";
import type { Confidence } from "../../model/finding.ts";
import { isRuleText } from "../../model/item.ts";
import { positionAt } from "../../model/segment.ts";
import { resolve } from "../../workspace/paths.ts";
import type { Check, Context, Observation } from "./check.ts";
import { dependenciesOf } from "./shared/dependencies.ts";
import { isHandbook, isStandingRule, projectFiles, type SentFile } from "./shared/sent_files.ts";
import { byChange, countOf, inThisFile } from "./shared/many.ts";
import { oncePer } from "./shared/once.ts";
import { surestOfEachSubject } from "./shared/surest.ts";
import { proseIn } from "./shared/surroundings.ts";
import { TIE_OF_LOST_PACKAGE, tieOfSection } from "./shared/ties.ts";
import { readingsOf } from "./shared/written_paths.ts";
import { intentOf, isExampleOrPlan } from "./stale/intent.ts";
import { isAboutOtherProjects, namesOwnFiles } from "./stale/missing_paths.ts";
import { soundsMadeUp } from "./stale/path_mentions.ts";
import { type MissingTask, ProjectTasks } from "./stale/project_tasks.ts";
import { isUsualTaskName, type TaskCall, taskCallsOf } from "./stale/runners.ts";
import { type Call, callsIn, rangeOfWord } from "./stale/snippets.ts";

/** Rules that name so many lost tasks were written for another project, or for this one long ago. */
const MOST_TASKS = 10;
const RUNNER_WORD = /\b(?:npm|pnpm|yarn|bun|deno|make|just|task|composer) /;
/** In a block with no language, a line such as "make sure that" is prose. */
const ENGLISH = /^(?:sure|it|the|an?|this|that|them|changes?|use|to|is|in|for|and|or|of|with|your|no|one)$/;

const tasksOf = oncePer((context: Context) => new ProjectTasks(context));

function confidenceOf(
  context: Context,
  file: SentFile,
  call: Call,
  { task, mayBeProgram, inPackage = "" }: TaskCall,
): Confidence | undefined {
  const intent = intentOf(
    proseIn(context)(file.source.text).around(call.snippet.block ? rangeOfWord(call.snippet, task) : call.snippet),
  );
  const isRule = isRuleText(file.items[0]!);
  if (intent === "absent" || ENGLISH.test(call.words[1]!) || (!isRule && isAboutOtherProjects(context, file))) {
    return undefined;
  }
  if (mayBeProgram && !isUsualTaskName(task)) {
    const isInstalled = dependenciesOf(context).some(({ name }) =>
      name === task || name.startsWith(`@${task}/`) || name.startsWith(`${task}-`) || name.endsWith(`/${task}`)
    ) || task === "tsc";
    if (isInstalled || intent === "example") {
      return undefined;
    }
    return call.words.includes("run") && !soundsMadeUp(task) ? "medium" : "low";
  }
  if (intent === "example" || [task, inPackage].some(soundsMadeUp) || isExampleOrPlan(file)) return "low";
  return isRule ? "high" : "medium";
}

/** The share of the tasks that a text names which the project has. It is asked for at each one that it lacks. */
const shareThatExists = oncePer((context: Context) =>
  oncePer(({ source }: SentFile): number => {
    const asked = callsIn(proseIn(context)(source.text)).flatMap(({ words }) => taskCallsOf(words));
    const lost = asked.filter((one) => tasksOf(context).missing(one, source));
    return 1 - countOf(lost, ({ task }) => task) / countOf(asked, ({ task }) => task);
  })
);

/** Whether a command is meant for this project. Much text is taken from collections. `isPlaced`: it says where it runs. */
function isMeantHere(context: Context, file: SentFile, { isGuess }: MissingTask, isPlaced: boolean): boolean {
  const share = (): number => shareThatExists(context)(file);
  if (isHandbook(file.items[0]!, file.source)) return share() >= 1 / 2;
  if (isPlaced) return true;
  if (isGuess && (share() < 1 / 2 || !file.items.some(isStandingRule))) return false;
  return file.items.some(isStandingRule) || namesOwnFiles(context, file) || share() > 2 / 3;
}

function wordsFor(
  context: Context,
  { runner, task, inPackage }: TaskCall,
  { file, names }: MissingTask,
): Pick<Observation, "subject" | "message" | "help"> {
  if (file === undefined) {
    return {
      subject: inPackage,
      message: `No package of this project is named ${inPackage}, so this command fails.`,
      help: "Correct the package's name, or remove the command.",
    };
  }
  const meant = nearest(task, names);
  return {
    subject: task,
    message: `${context.show(file)} has no ${runner.noun} named ${task}, so this command fails.`,
    help: `${meant ? `Did you mean ${meant}? ` : ""}Correct the command, or add the ${runner.noun}.`,
  };
}

function observe(context: Context, file: SentFile, call: Call): Observation[] {
  const { source, agents } = file;
  return taskCallsOf(call.words).flatMap((asked) => {
    const folder = call.folder === undefined ? asked.folder : resolve(call.folder, asked.folder ?? ".");
    const missing = call.isGuarded ? undefined : tasksOf(context).missing({ ...asked, folder }, source);
    const confidence = missing && confidenceOf(context, file, call, asked);
    if (!missing || !confidence) return [];
    // After `cd` to a folder that the project lacks, the commands are another project's.
    const entered = call.earlierFolder && readingsOf(context, source, call.earlierFolder);
    if (entered && !entered.some((path) => context.place.workspace.isFolder(path))) return [];
    const words = wordsFor(context, asked, missing);
    const isMeant = isMeantHere(context, file, missing, (folder ?? asked.inPackage) !== undefined);
    return [{
      confidence: isMeant ? confidence : "low",
      ties: [
        tieOfSection(context, source, call.snippet, asked.task.split(/[:-]/)[0]!),
        ...call.snippet.block ? [`block\0${source.realPath}\0${call.snippet.block.start}`] : [],
        ...missing.file === undefined ? [TIE_OF_LOST_PACKAGE] : [],
      ],
      agents,
      path: source.path,
      ...positionAt(source, rangeOfWord(call.snippet, words.subject!)),
      ...words,
    }];
  });
}

function run(context: Context): Observation[] {
  const observations = surestOfEachSubject(
    projectFiles(context).filter(({ source }) => RUNNER_WORD.test(source.text)).flatMap((file) =>
      callsIn(proseIn(context)(file.source.text)).flatMap((call) => observe(context, file, call))
    ),
  );
  const isRewritten =
    countOf(observations.filter(({ confidence }) => confidence !== "low"), ({ subject }) => subject) >= MOST_TASKS;
  return byChange(observations, ({ subject, ties }) => isRewritten ? ["all"] : [subject!, ...ties!], (count, alike) => {
    if (countOf(alike, ({ subject }) => subject) === 1) return `${alike[0]!.message} It is named in ${count} places.`;
    return `${count} commands${inThisFile(alike)} name tasks that do not exist, so they fail.`;
  });
}

const MAKEFILE = { "Makefile": "check:\n\tgo test ./...\n" };

export const staleCommand: Check = {
  id: "stale_command",
  severity: "warning",
  summary: "A command names a script, target, task or recipe that the project does not have.",
  explanation: "The agent runs the command, sees it fail, and guesses or skips the step. Commands of npm, pnpm, " +
    "Yarn, Bun, Deno, make, just, Task and Composer are judged, in code spans and shell blocks, with their " +
    "includes. A command that says where it runs (`cd`, a folder flag, a workspace filter) is judged there; " +
    "otherwise a task of any package counts. It is FYI in an example, when the name may be an installed " +
    "program, and in text that shows no sign of being written for this project: it loads only when it is picked, is a very long rule or has no task file above it, and few of its paths and tasks exist. Those of one code block, or of one section and family, such as `test:*`, are one finding, and so are ten or more. Nothing is said where tasks are computed, or the project has no file for that runner.",
  remedy: "Correct the command, or add the task.",
  before: { ...MAKEFILE, "AGENTS.md": "Run `make verify` before each commit.\n" },
  after: { ...MAKEFILE, "AGENTS.md": "Run `make check` before each commit.\n" },
  isAboutText: true,
  judgesPlace: true,
  run,
};

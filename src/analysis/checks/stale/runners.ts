// How each task runner's command line names a task, and where the runner finds it.

import { jsonTasks, justRecipes, makeTargets, TASKFILES, taskfileTasks, type TaskReader } from "./task_files.ts";

export interface Runner {
  /** What it calls a task. */
  noun: string;
  files: readonly string[];
  read: TaskReader;
  /** The subcommands that run a task. */
  verbs?: readonly string[];
  /** Whether a word that is no verb names a task. Every word does where this is left out. */
  takesBare?(word: string): boolean;
  /** Whether it runs an installed program when no task has the name. */
  runsPrograms?(hasVerb: boolean): boolean;
  /** Flags by what their value is. Any other flag leaves the command unjudged, unless it is in `plainFlags`. */
  folderFlags?: readonly string[];
  packageFlags?: readonly string[];
  plainFlags?: RegExp;
}

/** A task that a command asks for. */
export interface TaskCall {
  runner: Runner;
  task: string;
  folder?: string;
  /** The workspace package that it is asked of. */
  inPackage?: string;
  mayBeProgram: boolean;
}

const oneOf = (words: string): (word: string) => boolean => (word) => words.split(/\s+/).includes(word);
const noneOf = (words: string): (word: string) => boolean => (word) => !oneOf(words)(word);

const SHARED_COMMANDS = `add audit bin cache config create dedupe dlx exec global help i info init install licenses link
  list login logout ls outdated pack patch patch-commit publish rebuild remove rm uninstall unlink up update upgrade
  version view whoami why x ci`;
const PACKAGE = { noun: "script", files: ["package.json"], read: jsonTasks, verbs: ["run", "run-script"] };

const RUNNERS: Readonly<Record<string, Runner>> = {
  npm: {
    ...PACKAGE,
    takesBare: oneOf("test start"),
    folderFlags: ["--prefix"],
    packageFlags: ["-w", "--workspace"],
    plainFlags: /^(?:-s|--silent|-ws|--workspaces)$/,
  },
  pnpm: {
    ...PACKAGE,
    takesBare: noneOf(
      `${SHARED_COMMANDS} approve-builds deploy doctor env fetch import prune root self-update setup store`,
    ),
    runsPrograms: (hasVerb) => !hasVerb,
    folderFlags: ["-C", "--dir"],
    packageFlags: ["-F", "--filter"],
    plainFlags: /^(?:-[rsw]|--(?:silent|recursive|parallel|stream|workspace-root))$/,
  },
  yarn: {
    ...PACKAGE,
    takesBare: noneOf(
      `${SHARED_COMMANDS} check constraints explain node npm plugin set upgrade-interactive workspaces`,
    ),
    runsPrograms: () => true,
    folderFlags: ["--cwd"],
    packageFlags: ["workspace"],
    plainFlags: /^(?:-s|--silent)$/,
  },
  bun: {
    ...PACKAGE,
    takesBare: noneOf(`${SHARED_COMMANDS} build pm repl test`),
    runsPrograms: () => true,
    folderFlags: ["--cwd"],
    packageFlags: ["-F", "--filter"],
    plainFlags: /^--(?:silent|bun|watch|hot)$/,
  },
  deno: {
    noun: "task",
    files: ["deno.json", "deno.jsonc", "package.json"],
    read: jsonTasks,
    verbs: ["task"],
    takesBare: () => false,
    folderFlags: ["--cwd"],
    packageFlags: ["-f", "--filter"],
    plainFlags: /^(?:-[qr]|--quiet|--recursive)$/,
  },
  composer: {
    ...PACKAGE,
    files: ["composer.json"],
    // Plugins add commands, so only the names that scripts usually have, and Composer has not, are judged.
    takesBare: (word) => isUsualTaskName(word) && !/^(?:check|validate$)/.test(word),
    folderFlags: ["-d", "--working-dir"],
  },
  make: {
    noun: "target",
    files: ["GNUmakefile", "makefile", "Makefile"],
    read: makeTargets,
    folderFlags: ["-C", "--directory"],
    plainFlags: /^(?:-j\d+|-[sBkn])$/,
  },
  just: { noun: "recipe", files: ["justfile", "Justfile", "JUSTFILE", ".justfile"], read: justRecipes },
  task: { noun: "task", files: TASKFILES, read: taskfileTasks, folderFlags: ["-d", "--dir"] },
};

/** Whether a name is one that scripts have, and installed programs do not. */
export function isUsualTaskName(name: string): boolean {
  return name.includes(":") ||
    /^(?:test|build|lint|dev|start|format|fmt|check|type-?check|verify|validate|clean|coverage|e2e|generate|migrate|seed|preview|fix|analy[sz]e)(?:-|$)/
      .test(name);
}

/** The tasks that a command asks for. None where its words leave any doubt of that. */
export function taskCallsOf([program = "", ...words]: readonly string[]): TaskCall[] {
  const runner = Object.hasOwn(RUNNERS, program) ? RUNNERS[program]! : undefined;
  if (!runner) return [];
  const tasks: string[] = [];
  let folder: string | undefined, inPackage: string | undefined, hasVerb = false;
  // npm and make read their own flags after the task too. The others hand those on to it.
  const readsOn = program === "npm" || program === "make";
  for (let at = 0; at < words.length && words[at] !== "--" && (readsOn || tasks.length === 0); at++) {
    const word = words[at]!, [flag = "", value] = word.split("=");
    if (runner.folderFlags?.includes(flag)) folder = value ?? words[++at];
    else if (runner.packageFlags?.includes(flag)) inPackage = value ?? words[++at];
    else if (word.startsWith("-")) {
      if (!runner.plainFlags?.test(word) && (tasks.length === 0 || /^(?:--if-present|-f|--file)$/.test(flag))) {
        return [];
      }
    } else if (!hasVerb && tasks.length === 0 && runner.verbs?.includes(word)) hasVerb = true;
    else if (value === undefined) tasks.push(word);
  }
  if (!hasVerb && tasks[0] !== undefined && runner.takesBare?.(tasks[0]) === false) return [];
  const end = tasks.findIndex((task) => !/^[A-Za-z][\w:-]*\w$/.test(task));
  return tasks.slice(0, end < 0 ? undefined : end).slice(0, program === "make" ? undefined : 1)
    .map((task) => ({ runner, task, folder, inPackage, mayBeProgram: runner.runsPrograms?.(hasVerb) ?? false }));
}

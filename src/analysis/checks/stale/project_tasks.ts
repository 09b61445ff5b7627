import { stringAt } from "../../../formats/values.ts";
import type { Source } from "../../../model/segment.ts";
import { ancestry, child, dirname } from "../../../workspace/paths.ts";
import { isProjectPath } from "../../../workspace/place.ts";
import { folderSpokenFor } from "../../compare/reach.ts";
import type { Context } from "../check.ts";
import { onceEach, oncePer } from "../shared/once.ts";
import { readingsOf } from "../shared/written_paths.ts";
import { filesNamed, isInToolOrSample } from "./project_names.ts";
import type { Runner, TaskCall } from "./runners.ts";
import { dataAt, type TaskReader } from "./task_files.ts";

/** A task that is not where a command looks for it. */
export interface MissingTask {
  /** The file that would define it. Absent when the command names a workspace package that does not exist. */
  file?: string;
  /** The tasks that are there. */
  names: string[];
  /** Set when no task file lies at or above the text, and `file` is only the outermost of the project. */
  isGuess?: boolean;
}

/** The task files of a project. Each is found and read when a command first needs it. */
export class ProjectTasks {
  readonly #context: Context;
  readonly #filesNamed = onceEach((names) => filesNamed(this.#context, names.split("/")));
  readonly #data = onceEach((path) => dataAt(this.#context.place.workspace, path));
  readonly #readers = oncePer((read: TaskReader) => onceEach((path) => read(this.#context.place.workspace, path)));

  constructor(context: Context) {
    this.#context = context;
  }

  #defines({ runner, task }: TaskCall, file: string): boolean {
    const { names, patterns } = this.#readers(runner.read)(file);
    if (names.includes(task) || patterns.some((pattern) => pattern.test(task))) return true;
    // npm has these two scripts of its own.
    if (runner.noun === "script" && (task === "env" || task === "restart")) return true;
    // make takes a file's name as a target, and `npm start` falls back on server.js.
    const implicit = runner.noun === "target" ? task : task === "start" ? "server.js" : undefined;
    return implicit !== undefined && this.#context.place.workspace.exists(child(dirname(file), implicit));
  }

  /** The files that a runner uses when started in a folder. */
  #nearest({ files }: Runner, folder: string): string[] {
    const { workspace, projectRoot } = this.#context.place;
    return ancestry(folder, projectRoot).map((at) =>
      files.map((name) => child(at, name)).filter((path) => workspace.isFile(path))
    )
      .find((found) => found.length > 0) ?? [];
  }

  #ofPackage(runner: Runner, filter: string): string[] {
    const name = filter.replace(/^\.\/|\/$/g, "");
    return this.#filesNamed(runner.files.join("/")).filter((file) =>
      dirname(file).endsWith(`/${name}`) || `/${stringAt(this.#data(file), "name")}`.endsWith(`/${name}`)
    );
  }

  /** The files in which the task is looked for. `undefined` where that is not known. */
  #filesFor(call: TaskCall, source: Source): string[] | undefined {
    const { runner, folder, inPackage } = call, { workspace, projectRoot } = this.#context.place;
    if (inPackage !== undefined) {
      return /^[\w@.][\w@./-]*\w$/.test(inPackage) && !inPackage.includes("...")
        ? this.#ofPackage(runner, inPackage)
        : undefined;
    }
    // OpenCode keeps a package.json in its folder, and its commands are run from the project.
    if (folder === undefined) return this.#nearest(runner, folderSpokenFor(projectRoot, source.realPath));
    const place = readingsOf(this.#context, source, folder).find((path) => workspace.isFolder(path));
    return place !== undefined && isProjectPath(this.#context.place, place) ? this.#nearest(runner, place) : undefined;
  }

  /** Unless the command says where it runs, a task of any package counts, since the text around it may say so. */
  missing(call: TaskCall, source: Source): MissingTask | undefined {
    const { runner, folder, inPackage } = call, own = this.#filesFor(call, source);
    if (!own || own.some((file) => this.#defines(call, file))) return undefined;
    const all = this.#filesNamed(runner.files.join("/"));
    const isPlaced = folder !== undefined || inPackage !== undefined;
    if (all.length === 0 || (!isPlaced && all.some((file) => this.#defines(call, file)))) return undefined;
    if (own.length === 0 && inPackage !== undefined) return { names: [] };
    const file = own[0] ?? (isPlaced ? undefined : all.find((file) => !isInToolOrSample(this.#context, file)));
    return file === undefined
      ? undefined
      : { file, names: this.#readers(runner.read)(file).names, isGuess: own.length === 0 };
  }
}

import { compareEverywhere } from "../analysis/project/everywhere.ts";
import type { Project } from "../analysis/project/project.ts";
import { UserError } from "../model/user_error.ts";
import { type Kind, RULE_KINDS } from "../model/vocabulary.ts";
import { everywhereJson } from "../report/diff_json.ts";
import { diffText } from "../report/diff_text.ts";
import { everywhereText } from "../report/everywhere.ts";
import type { Values } from "./command.ts";
import { displayFrom, printWarnings, STYLE_FLAGS } from "./common.ts";
import type { Io } from "./io.ts";

interface Options extends Values<typeof STYLE_FLAGS> {
  format: "text" | "json";
  kind: readonly Kind[];
  touch: readonly string[];
  agent: readonly string[];
  ci: boolean;
  verbose: boolean;
}

export function diffEverywhere(project: Project, io: Io, options: Options): number {
  if (options.touch.length > 0) throw new UserError("--everywhere covers every file, so it takes no --touch");
  const result = compareEverywhere(project, [...RULE_KINDS, ...options.kind], { isLastUse: true });
  const atRoot = project.compare(undefined, { cwd: project.place.projectRoot }), { surfaces } = atRoot;
  const display = displayFrom(io, options, project.place);
  printWarnings(io, options, project.place, surfaces);
  if (options.format === "json") io.stdout.write(everywhereJson(display, result, surfaces));
  else if (surfaces.length < 2 || (atRoot.isEmpty && result.folders.length === 1)) {
    io.stdout.write(diffText(display, atRoot, { ...options, named: options.agent.length > 0 }));
  } else io.stdout.write(everywhereText(display, result, atRoot, options.verbose));
  return options.ci && result.verdict !== "same" ? 1 : 0;
}

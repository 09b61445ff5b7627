// Turns a chunk of the minified bundle, which is a module, into a script that can be run without waiting.
import { ScriptError } from "../tool.ts";
import type { Chunk, Exports } from "./loader.ts";

const IMPORT = /import ?(?:\{([^}]*)\} ?from ?)?"[./]+([\w-]+\.js)";/y;
const EXPORT = /export ?\{([^}]*)\};\n*(?=$|\/\*!)/;
const LATE_IMPORT = /\bimport\("\.\/([\w-]+\.js)"\)/g;

export interface ParsedChunk {
  /** For each chunk that it takes from, pairs of the name there and the name here. */
  imports: { from: string; names: [string, string][] }[];
  body: string;
  /** Pairs of the name here and the name outside. */
  exports: [string, string][];
}

function pairsIn(list: string): [string, string][] {
  return list.split(",").filter(Boolean).map((one) => one.trim().split(" as ")).map(([a, b]) => [a!, b ?? a!]);
}

/** An import of no names is left out: it only fixes the order of loading, and no module of rulescope depends on that. */
export function parseChunk(text: string): ParsedChunk {
  const imports: ParsedChunk["imports"] = [];
  let start = IMPORT.lastIndex = 0;
  for (let found = IMPORT.exec(text); found; found = IMPORT.exec(text)) {
    if (found[1]) imports.push({ from: found[2]!, names: pairsIn(found[1]) });
    start = IMPORT.lastIndex;
  }
  return { imports, body: text.slice(start).replace(EXPORT, ""), exports: pairsIn(EXPORT.exec(text)?.[1] ?? "") };
}

/** The text of a function that takes the loader and returns the exports. `numbers` has the number of each chunk. */
export function asScript({ imports, body, exports }: ParsedChunk, numbers: ReadonlyMap<string, number>): string {
  const load = (name: string): string => {
    if (!numbers.has(name)) throw new ScriptError(`the bundle imports ${name}, which is not among its chunks`);
    return `$chunk(${numbers.get(name)})`;
  };
  const head = imports.map(({ from, names }) => `{${names.map((pair) => pair.join(":"))}}=${load(from)}`);
  const code = body.replace(LATE_IMPORT, (_, name: string) => `Promise.resolve().then(()=>${load(name)})`);
  const tail = exports.map(([here, outside]) => `${outside}:${here}`);
  const script = `(function($chunk){"use strict";${head.length > 0 ? `var ${head};` : ""}${code}\nreturn{${tail}}})`;
  try {
    new Function(script);
  } catch (error) {
    throw new ScriptError(`a chunk of the bundle cannot run as a script: ${error}`);
  }
  return script;
}

/** Parts a chunk's exports into the plain functions, for which another function can stand in, and the rest. */
export function deferralOf(exports: Exports): Chunk[2] {
  const isPlain = (name: string): boolean => {
    const value = exports[name];
    return typeof value === "function" && !`${value}`.startsWith("class") &&
      Object.keys(value).length + Object.keys(value.prototype ?? {}).length === 0;
  };
  return [Object.keys(exports).filter(isPlain), Object.keys(exports).filter((name) => !isPlain(name))];
}

import { ScriptError } from "../tool.ts";

const WARM_UP_ROUNDS = 5;

function milliseconds(command: Deno.Command): number {
  const start = performance.now();
  const { success, code, stderr } = command.outputSync();
  const elapsed = performance.now() - start;
  if (!success) throw new ScriptError(`a timed run exited with ${code}:\n${new TextDecoder().decode(stderr)}`);
  return elapsed;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** The median wall time of two commands in milliseconds. They take turns, so that a busy machine slows both alike. */
export function interleavedMedians(first: Deno.Command, second: Deno.Command, rounds: number): [number, number] {
  const round = (): [number, number] => [milliseconds(first), milliseconds(second)];
  const times = Array.from({ length: WARM_UP_ROUNDS + rounds }, round).slice(WARM_UP_ROUNDS);
  return [median(times.map(([time]) => time)), median(times.map(([, time]) => time))];
}

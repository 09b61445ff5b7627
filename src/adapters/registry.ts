import { hint } from "../formats/suggest.ts";
import { UserError } from "../model/user_error.ts";
import { claudeCode } from "./claude_code/mod.ts";
import { codex } from "./codex/mod.ts";
import type { Adapter } from "./shared/adapter.ts";

/** Every supported agent, in the order that reports use. */
export const ADAPTERS: readonly Adapter[] = [
  claudeCode,
  codex,
];

/** The adapter for an id or alias. */
export function adapterFor(name: string): Adapter {
  const wanted = name.toLowerCase();
  const adapter = ADAPTERS.find(({ id, aliases }) => id === wanted || aliases?.includes(wanted));
  if (adapter) return adapter;
  throw new UserError(`unknown agent "${name}". ${hint(name, ADAPTERS.map(({ id }) => id))}`);
}

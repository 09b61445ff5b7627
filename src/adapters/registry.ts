import { hint } from "../formats/suggest.ts";
import { UserError } from "../model/user_error.ts";
import { claudeCode } from "./claude_code/mod.ts";
import { codex } from "./codex/mod.ts";
import type { Adapter, Agent } from "./shared/adapter.ts";

/** Every supported agent, in the order that reports use. */
export const AGENTS: readonly Agent[] = [
  claudeCode,
  codex,
];

/** The agent with an id or alias. */
export function agentFor(name: string): Agent {
  const wanted = name.toLowerCase();
  const agent = AGENTS.find(({ id, aliases }) => id === wanted || aliases?.includes(wanted));
  if (agent) return agent;
  throw new UserError(`unknown agent "${name}". ${hint(name, AGENTS.map(({ id }) => id))}`);
}

export function loadAdapters(agents: readonly Agent[]): Promise<Adapter[]> {
  return Promise.all(agents.map(async (agent) => ({ ...agent, resolve: (await agent.load()).resolve })));
}

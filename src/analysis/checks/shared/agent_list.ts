const LISTS_AGENTS =
  /^#{1,3} \W*(?:available (?:sub-?)?agents|(?:sub-?)?agent (?:catalog(?:ue)?|roster|list|registry))\W*$/im;

/** Whether a file that is named AGENTS.md opens as a list of the project's own agents, and so holds no rules. */
export function listsAgents(text: string): boolean {
  return LISTS_AGENTS.test(text.slice(0, 600));
}

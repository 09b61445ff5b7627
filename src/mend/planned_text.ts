import type { Plan } from "../write/plan.ts";

/** The text that a file will hold, blank if it will be absent, or why it may not be edited as text. */
export function plannedText(plan: Plan, path: string): { text: string } | { obstacle: string } {
  const obstacle = plan.obstacleTo(path);
  if (obstacle) return { obstacle };
  const state = plan.stateOf(path);
  if (state.type === "absent") return { text: "" };
  if (state.type !== "file") return { obstacle: `it is a ${state.type}` };
  try {
    return { text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(state.bytes) };
  } catch {
    return { obstacle: "it is not valid UTF-8" };
  }
}

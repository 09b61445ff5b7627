import type { ConfigEdit } from "./flaws.ts";
import type { Budget, Item } from "./item.ts";
import type { Range } from "./segment.ts";
import type { Traits } from "./traits.ts";
import type { Evidence, Kind } from "./vocabulary.ts";

/** A file that could not be used. The message never quotes the file. */
export interface Warning {
  /** `invalid-config`: the agent rejects it. `unreadable`: rulescope could not or may not read it. */
  code: "invalid-config" | "unreadable" | "wrong-encoding";
  path: string;
  line?: number;
  /** The offsets of the key at fault. */
  range?: Range;
  message: string;
  /** The kinds of item about which nothing is certain while this stands. */
  obscures: readonly Kind[];
  /** Set when it keeps the agent from starting, or will once the folder is trusted. */
  stops?: true;
  /** Set when the agent ignores the file, and with it the deny rules that it holds. */
  losesDenyRules?: true;
  /** The change that makes the agent take the file, when the mistake has only one meaning. */
  edits?: readonly ConfigEdit[];
}

/** How the adapter was checked against the agent. */
export interface Checked {
  evidence: Evidence;
  version?: string;
  /** The kinds of which valid and broken configs were run through the agent. */
  config?: readonly Kind[];
}

/** Everything that one agent takes from one start directory and home. */
export interface Surface {
  agent: string;
  name: string;
  checked: Checked;
  traits?: Traits;
  /** Where the agent's own marker files are. `project` wins when there are both. */
  markedIn?: "project" | "user";
  configDir: string;
  /** The environment variable that moved `configDir`, if one did. */
  configDirVariable?: string;
  /** In load order. */
  items: Item[];
  /** The config files that were consulted and exist. */
  configFiles: string[];
  /** Whether the agent refuses to read what git ignores. */
  skipsGitIgnored?: boolean;
  budgets: Budget[];
  warnings: Warning[];
  /** Assumptions that the result rests on, such as a trust prompt taken as accepted. */
  notes: string[];
  /** Set when some of its text arrives only after a one-time approval, which is taken as given. */
  awaitsApproval?: boolean;
  /** Set when some of its text fits only under a limit that holds once the project is trusted, which is taken as given. */
  awaitsTrust?: boolean;
}

/** Whether some text is cut by a limit that the project raises once it is trusted. */
export function awaitsTrust({ items }: Surface): boolean {
  return items.some(({ cut }) => cut?.budget.onceTrusted !== undefined);
}

import { type Secret, secretsIn } from "../../formats/secrets.ts";
import type { Confidence } from "../../model/finding.ts";
import { groupBy } from "../../model/group_by.ts";
import type { Item } from "../../model/item.ts";
import { positionAt, type Source } from "../../model/segment.ts";
import { checkoutOf } from "../../workspace/git/checkout.ts";
import { isProjectPath } from "../../workspace/place.ts";
import { failed } from "../../workspace/workspace.ts";
import type { Check, Context, Example, Observation } from "./check.ts";
import { manyAlike } from "./shared/many.ts";
import { onceEach } from "./shared/once.ts";
import { isPublished, sentFiles } from "./shared/sent_files.ts";
import { proseIn } from "./shared/surroundings.ts";

const SHOWS_WHAT_NOT_TO_DO =
  /\b(?:bad|wrong|never|don't|do not|avoid|example|e\.g\.|incorrect|insecure|forbidden|prohibited|hard-?coded|vulnerable|detect\w*|fake)\b|\u274c/i;
const TEST_CODE = /^\s*(?:(?:it|test|describe|expect)\(|assert\b|def test_)/m;
/** In characters. */
const NEAR = 300;

interface Holder {
  source: Source;
  agents: string[];
  /** Absent for a config file. */
  items?: Item[];
}

/** The config files that agents consult, and those with servers or hooks that they pass over. */
function configFiles({ starts, items, place }: Context): Holder[] {
  const named = [
    ...starts.flatMap(({ surfaces }) =>
      surfaces.flatMap(({ agent, configFiles }) => configFiles.map((path) => ({ agent, path })))
    ),
    ...items.filter(({ kind }) => kind === "mcp" || kind === "hook"),
  ];
  return [...groupBy(named, ({ path }) => path)].flatMap(([path, readers]) => {
    const source = isProjectPath(place, path) ? place.workspace.read(path, { as: "config" }) : undefined;
    if (!source || failed(source)) return [];
    return [{ source, agents: [...new Set(readers.map(({ agent }) => agent))] }];
  });
}

/** Supabase's `anon` key is a JSON Web Token that is meant to ship in a web page. */
function isForEveryone(value: string): boolean {
  const payload = /^eyJ[\w-]+\.((?:[\w-]{4})+)/.exec(value)?.[1];
  return payload !== undefined && atob(payload.replaceAll("-", "+").replaceAll("_", "/")).includes('"role":"anon"');
}

function confidenceOf(context: Context, { source, items }: Holder, secret: Secret): Confidence {
  if (isForEveryone(source.text.slice(secret.start, secret.end))) return "low";
  if (secret.hasKnownForm) return "high";
  if (!items) return "medium";
  const { before, after, leadIn, headings } = proseIn(context)(source.text).around(secret);
  const isExample = isPublished(context, items[0]!, source) ||
    TEST_CODE.test(source.text.slice(Math.max(0, secret.start - NEAR), secret.end + NEAR)) ||
    SHOWS_WHAT_NOT_TO_DO.test([...headings, leadIn, before, after].join(" "));
  return isExample ? "low" : "medium";
}

function run(context: Context): Observation[] {
  const { place } = context, found = onceEach(secretsIn);
  const texts = sentFiles(context).filter(({ source }) =>
    source.embeddedAt === undefined && isProjectPath(place, source.realPath)
  );
  const values = new Map<Observation, string>();
  const all = [...texts, ...configFiles(context)].flatMap((holder: Holder) => {
    const { source, agents } = holder, secrets = found(source.text);
    if (secrets.length === 0 || !checkoutOf(place).wouldCommit(source.realPath)) return [];
    const isTracked = checkoutOf(place).status(source.realPath) === "tracked";
    // The subject counts them, since even a digest of the value would let a guess be tested.
    const byValue = groupBy(secrets, ({ start, end }) => source.text.slice(start, end));
    const own = Array.from(byValue.values(), ([secret], index): Observation => ({
      severity: place.gitRoot === undefined ? "fyi" : undefined,
      confidence: confidenceOf(context, holder, secret!),
      agents,
      path: source.path,
      ...positionAt(source, secret!),
      subject: `${secret!.kind} ${index + 1}`,
      message: `This line holds ${secret!.kind}, and git ${isTracked ? "tracks" : "would commit"} the file.`,
      help: `${isTracked ? "Revoke it, since the history keeps it. Then read" : "Read"} it from a variable, ` +
        "or from a file that git ignores.",
    }));
    [...byValue.keys()].forEach((value, index) => values.set(own[index]!, value));
    return own;
  });
  // The key of a cause is in no report.
  return manyAlike(
    all,
    (one) => `secret ${one.confidence === "low"} ${values.get(one)}`,
    (count) => `One credential is written out in ${count} files that git tracks or would commit.`,
    2,
  );
}

const withToken = (token: string): Example => ({
  ".mcp.json": `{ "mcpServers": { "notes": { "command": "notes", "env": { "NOTES_TOKEN": "${token}" } } } }\n`,
  "CLAUDE.md": "Use tabs.\n",
});

export const exposedSecret: Check = {
  id: "exposed_secret",
  severity: "warning",
  summary: "A credential is written out in an agent's file that git would commit.",
  explanation: "Everyone who can read the repository has it, and one in a rule is sent to the model too. Rules, " +
    "skills, commands, subagents and agents' config files are searched for tokens with a known prefix, private " +
    "keys, passwords in URLs and on command lines, and random-looking values of keys such as `API_KEY`. Placeholders, variables, " +
    "passwords for local hosts and git-ignored files are passed over. It is FYI in an example or a test, for Supabase's public `anon` key, and outside a git " +
    "repository. The value is never printed.",
  remedy: "Revoke the credential if it was ever pushed. Read it from a variable, or from a file that git ignores.",
  before: withToken("n0t4r34l0n3b7tl00k5l1k31t"),
  after: withToken("${NOTES_TOKEN}"),
  isAboutText: true,
  harmsAnywhere: true,
  run,
};

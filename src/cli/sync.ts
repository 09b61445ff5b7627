import { UserError } from "../model/user_error.ts";
import { planAutomatic } from "../planning/sync/automatic/plan.ts";
import { loadManifest } from "../planning/sync/manifest/load.ts";
import { planManifest } from "../planning/sync/manifest/plan.ts";
import { readTwins } from "../planning/twins/record.ts";
import { byVerdict, carryOut, needsWhenApplying, WRITE_FLAGS } from "./carry_out.ts";
import { type Command, defineCommand } from "./command.ts";
import { AGENT_FLAGS, namedAgents, PLACE_FLAGS, placeFrom, projectFrom } from "./common.ts";
import { runUnify, USER_FLAG } from "./run_unify.ts";
import { failsUnread } from "./unread.ts";

export const command: Command = defineCommand({
  usage: "[PATH]",
  description: "Makes AGENTS.md and the project's skills reach every agent in use, with the smallest change. " +
    "With a manifest, it hands one source tree out to the targets that this names.",
  maxOperands: 1,
  flags: {
    ...AGENT_FLAGS,
    check: { type: "boolean", help: "exit 1 if anything would change" },
    adopt: { type: "boolean", help: "also move identical rules and skills into one source, and link them back" },
    manifest: {
      type: "string",
      value: "FILE",
      help: "a manifest, such as ssoty.json (default: sync in rulescope.json)",
    },
    "no-manifest": { type: "boolean", help: "hand out AGENTS.md and the skills although there is a manifest" },
    method: {
      type: "string",
      value: "METHOD",
      choices: ["symlink", "copy"],
      help: "symlink, or copy to make no links",
    },
    ...USER_FLAG,
    ...PLACE_FLAGS,
    ...WRITE_FLAGS,
  },
  examples: [
    ["rulescope sync", "show the plan"],
    ["rulescope sync --apply", "carry it out"],
    ["rulescope sync --no-home --check", "fail a CI job when something is out of step"],
    ["rulescope sync --manifest ssoty.json --method copy", "hand out copies of a source tree"],
  ],
  needs: needsWhenApplying,
  async run({ flags, operands, io }) {
    if (flags.check && flags.apply) throw new UserError("--check and --apply cannot be used together");
    if (flags["no-manifest"] && flags.manifest !== undefined) {
      throw new UserError("--manifest and --no-manifest cannot be used together");
    }
    const place = placeFrom(io, flags, operands[0]);
    const project = await projectFrom(flags, place);
    if (flags.user && (flags.manifest !== undefined || flags.adopt)) {
      throw new UserError(`--user cannot be used with --${flags.adopt ? "adopt" : "manifest"}`);
    }
    const manifest = flags.user || flags["no-manifest"] ? undefined : loadManifest(place, flags.manifest);
    const hasTwins = readTwins(place, flags.user ? place.home : place.projectRoot) !== undefined;
    if (flags.user && !hasTwins && place.usesHome) {
      throw new UserError("your home has no twins to keep in step yet. Run rulescope unify --user first");
    }
    if (flags.user || (hasTwins && !manifest && !flags.adopt)) {
      const everywhere = await projectFrom(flags, place, { inSubfolders: !flags.user });
      const isInStep = await runUnify(io, flags, {
        command: "sync",
        project: everywhere,
        user: flags.user,
        method: flags.method,
        keepsLayout: true,
      });
      return flags.check && (!isInStep || failsUnread(io, flags, place, project.start().surfaces)) ? 1 : 0;
    }
    if (manifest && flags.adopt) {
      throw new UserError(`--adopt cannot be used with the manifest in ${manifest.path}. Add --no-manifest`);
    }
    const { agents, ...planned } = manifest
      ? await planManifest(project, manifest, flags.method)
      : await planAutomatic(project, {
        method: flags.method,
        adopt: flags.adopt,
        areNamed: namedAgents(flags).length > 0,
      });
    const judge = agents.length > 0 ? byVerdict(agents) : undefined;
    await carryOut(io, flags, { command: "sync", ...planned, judge, idle: "Nothing to change." });
    if (!flags.check) return 0;
    return planned.plan.changes.length > 0 || failsUnread(io, flags, place, project.start().surfaces) ? 1 : 0;
  },
});

import { AGENTS } from "../../../agents/registry.ts";
import { basename, dirname, isWithin } from "../../../workspace/paths.ts";
import { failed, type Workspace } from "../../../workspace/workspace.ts";
import { folderSpokenFor } from "../../compare/reach.ts";
import { isEntryFileName } from "../../compare/references.ts";
import type { Context } from "../check.ts";

const DOTFILE = /^\.(?:zshrc|bashrc|bash_profile|gitconfig|vimrc|tmux\.conf)$/;
const OF_CHEZMOI = /^(?:\.chezmoi|(?:private_)?dot_)/;

function holds(workspace: Workspace, folder: string, names: RegExp): boolean {
  return (workspace.list(folder) ?? []).some(({ name }) => names.test(name));
}

/** In such a repository, files are laid out for the home in which they will be installed. */
export function holdsDotfiles({ place: { workspace, projectRoot, home } }: Context): boolean {
  return projectRoot !== home &&
    (/dotfiles/i.test(basename(projectRoot)) ||
      [DOTFILE, OF_CHEZMOI].some((names) => holds(workspace, projectRoot, names)));
}

/** Whether a file lies in a subfolder that is laid out as a home. No agent is started there. */
export function isInCopyOfHome({ place: { workspace, projectRoot } }: Context, path: string): boolean {
  const folder = folderSpokenFor(projectRoot, path);
  return folder !== projectRoot && isWithin(projectRoot, path) && holds(workspace, folder, DOTFILE);
}

const GLOBAL_TITLE =
  /^\s*# .*\b(?:global|user-level) (?:\w+ )?(?:preferences|instructions|rules|config\w*|settings|memory)\b/i;

/** As in `claude-config`. */
function isFolderForHome(name: string): boolean {
  const agent = /^(.+)[-_](?:config|global|home)$/.exec(name)?.[1];
  return AGENTS.some(({ id, aliases = [] }) => agent !== undefined && [id, ...aliases].includes(agent));
}

/** Whether an entry file in a subfolder is kept there to be installed in a home, by its title or its folder. */
export function isKeptForHome({ place: { workspace, projectRoot } }: Context, path: string): boolean {
  const isNested = isWithin(projectRoot, path) && folderSpokenFor(projectRoot, path) !== projectRoot;
  const file = isNested && isEntryFileName(path) ? workspace.read(path) : undefined;
  return file !== undefined && !failed(file) &&
    (GLOBAL_TITLE.test(file.text.slice(0, 200)) || isFolderForHome(basename(dirname(path))));
}

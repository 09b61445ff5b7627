import { basename } from "../../../workspace/paths.ts";
import type { Context } from "../check.ts";

const DOTFILE = /^(?:\.(?:zshrc|bashrc|bash_profile|gitconfig|vimrc|tmux\.conf)$|\.chezmoi|(?:private_)?dot_)/;

/** In such a repository, files are laid out for the home in which they will be installed. */
export function holdsDotfiles({ place: { workspace, projectRoot, home } }: Context): boolean {
  return projectRoot !== home &&
    (/dotfiles/i.test(basename(projectRoot)) ||
      (workspace.list(projectRoot) ?? []).some(({ name }) => DOTFILE.test(name)));
}

import type { Source } from "../../../model/segment.ts";
import { isWithin, join } from "../../../workspace/paths.ts";
import type { Reference } from "../../compare/references.ts";
import type { Context } from "../check.ts";
import { comesLater } from "./checkout.ts";
import { isPlaceholder, readingsOf } from "./written_paths.ts";

const HOST_NAME = /^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev|ai|app)(?:\/|$))/i;
/** Without either, it is a web route or a word that stands for a URL. */
const EXTENSION_OR_SLASH = /\.[A-Za-z]\w{0,9}$|\/$/;
const INTRODUCES_EXAMPLE = /\b(?:e\.g\.|examples?\b|such as|format:|like:)[^\n]*$|(?:\u4f8b|[(\uff08]\u5982)[^\n]*$/i;

function namesFile({ written, offset, isFromRoot }: Reference, text: string): boolean {
  if (/^[/~]/.test(written) && !isFromRoot) return false;
  // `items[0](a.b)` is code, `\[` is no link, and `@[a](b)` is an import.
  if (/[\w\]\\@]/.test(text[offset - 1] ?? "")) return false;
  return EXTENSION_OR_SLASH.test(written) && !HOST_NAME.test(written) && !isPlaceholder(written);
}

/** Whether a Markdown link plainly names a file that should be there and is not. */
export function isDeadLink(context: Context, source: Source, reference: Reference): boolean {
  if (!namesFile(reference, source.text)) return false;
  const { workspace, projectRoot } = context.place;
  const readings = readingsOf(context, source, reference.written);
  // Nothing is known of what lies beside a checkout.
  if (isWithin(projectRoot, source.realPath) && !readings.some((path) => isWithin(projectRoot, path))) return false;
  return readings.every((path) => workspace.stat(path).type === "missing") &&
    !readings.some((path) => comesLater(context, path));
}

/** The file that a path means if it was written from a folder above the project, as an editor that is open there does. */
export function meantFromAbove({ place: { workspace, projectRoot } }: Context, written: string): string | undefined {
  const parts = written.split("/").filter(Boolean);
  if (parts.some((part) => part === "." || part === "..")) return undefined;
  // A bare name may be that of another file, and a folder that the project has is no folder above it.
  if (workspace.exists(join(projectRoot, parts[0] ?? ""))) return undefined;
  return parts.slice(1, -1).map((_, at) => join(projectRoot, parts.slice(at + 1).join("/")))
    .find((path) => workspace.exists(path));
}

/** Whether the words before a link present it as an example. */
export function isExample({ text }: Source, { offset }: Reference): boolean {
  return INTRODUCES_EXAMPLE.test(text.slice(Math.max(0, offset - 120), offset));
}

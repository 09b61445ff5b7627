import type { Display } from "../display.ts";

/** A piece of the page. Only its literal parts, which are written in this program, are taken as HTML. */
export class Markup {
  constructor(readonly literals: readonly string[], readonly values: readonly Content[] = []) {}
}

/** `false` and `undefined` stand for nothing, so that a part can be conditional. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

/** The tag for HTML. Values are always text, in an element or in a quoted attribute, unless they are `Markup`. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.map((literal) => literal.replace(/\n\s+/g, "\n")), values);
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

export function render(display: Display, content: Content): string {
  if (content === false || content === undefined) return "";
  if (typeof content === "number") return String(content);
  if (typeof content === "string") return display.safe(content).replace(/[&<>"']/g, (mark) => ENTITIES[mark]!);
  if (content instanceof Markup) {
    return content.literals.map((literal, index) => literal + render(display, content.values[index])).join("");
  }
  return content.map((part) => render(display, part)).join("");
}

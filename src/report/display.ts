import { escapeControls, redactor, stripControls, withoutRunnerCommands } from "../formats/safe_text.ts";
import { maskSecrets } from "../formats/secrets.ts";
import { isWithin, relative } from "../workspace/paths.ts";
import { pathsShownFrom, type Place, type ShowPath } from "../workspace/place.ts";
import { foldRows } from "./fold.ts";

const SGR = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 } as const;
export type Style = keyof typeof SGR;

/** Reports are built from spans, so that no text can reach a terminal without being made safe. */
export type Span = string | { text: string; style: Style };
export type Line = readonly Span[];

export function styled(style: Style, text: string): Span {
  return { text, style };
}

export function textOf(span: Span): string {
  return typeof span === "string" ? span : span.text;
}

export interface DisplayOptions {
  /** Colour and symbols. Without it, output is plain text. */
  rich?: boolean;
  /** The terminal's. With it, longer lines are folded; without it they stay whole, for pipes. */
  width?: number;
  redact?: boolean;
}

/** How paths and text are shown in one run. */
export class Display {
  readonly rich: boolean;
  readonly width: number;
  readonly isTerminal: boolean;
  /** Masks credentials, and applies `--redact`. */
  readonly mask: (text: string) => string;
  readonly path: ShowPath;
  readonly #place?: Place;

  constructor(place: Place | undefined, { rich = false, width, redact = false }: DisplayOptions = {}) {
    this.#place = place;
    this.path = place ? pathsShownFrom(place) : (path) => path;
    this.rich = rich;
    this.width = width ?? 80;
    this.isTerminal = width !== undefined;
    const hidePersonal = redact ? redactor([place?.home ?? "", place?.env.HOME ?? ""]) : undefined;
    this.mask = hidePersonal ? (text) => hidePersonal(maskSecrets(text)) : maskSecrets;
  }

  /** A path with its line or lines. */
  location(path: string, line?: number, endLine?: number): string {
    const lines = line === undefined
      ? ""
      : endLine === undefined || endLine === line
      ? `:${line}`
      : `:${line}-${endLine}`;
    return this.path(path) + lines;
  }

  /** The start directory, from `~/` or absolute. */
  get start(): string {
    return this.#fromHome(this.#place?.cwd ?? ".");
  }

  /** The project root, likewise. */
  get root(): string {
    return this.#fromHome(this.#place?.projectRoot ?? ".");
  }

  #fromHome(path: string): string {
    const home = this.#place?.home ?? "/";
    return isWithin(home, path) ? `~/${relative(home, path)}`.replace(/\/$/, "") : path;
  }

  /** One piece of untrusted text as it will be printed. */
  safe(text: string): string {
    return this.mask(stripControls(text));
  }

  /** `folds` is for a report that is laid out to the width even in a pipe. */
  text(lines: readonly Line[], folds: boolean = this.isTerminal): string {
    return withoutRunnerCommands(lines.map((line) => this.#rows(line, folds)).join(""));
  }

  #rows(line: Line, folds: boolean): string {
    const safe = line.map((span) => this.safe(textOf(span)));
    const texts = folds ? safe.map((text) => text.replaceAll("\t", "    ")) : safe;
    const whole = texts.join("").trimEnd();
    if (!folds && !this.rich) return `${whole}\n`;
    return foldRows(whole, folds ? this.width : Infinity).map(({ start, end, indent }) => {
      let at = 0;
      const painted = line.map((span, index) => {
        const text = whole.slice(Math.max(start, at), Math.min(end, at += texts[index]!.length));
        return this.rich && typeof span !== "string" && text !== "" ? `\x1b[${SGR[span.style]}m${text}\x1b[0m` : text;
      });
      return `${" ".repeat(indent)}${painted.join("")}\n`;
    }).join("");
  }

  json(value: unknown): string {
    const masked = (_: string, inner: unknown): unknown => typeof inner === "string" ? this.mask(inner) : inner;
    return `${escapeControls(JSON.stringify(value, masked, 2))}\n`;
  }
}

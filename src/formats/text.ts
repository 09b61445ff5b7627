const NON_ASCII = /[^\0-\x7f]/;

function utf8Width(unit: number): number {
  // Each half of a surrogate pair counts for two of the character's four bytes.
  return unit < 0x80 ? 1 : unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 2 : 3;
}

export function byteLength(text: string): number {
  if (!NON_ASCII.test(text)) return text.length;
  let bytes = 0;
  for (let at = 0; at < text.length; at++) bytes += utf8Width(text.charCodeAt(at));
  return bytes;
}

/** The length of the longest run of whole characters at the start of `text` that fits in `bytes`. */
export function lengthWithinBytes(text: string, bytes: number): number {
  if (!NON_ASCII.test(text)) return Math.max(Math.min(text.length, bytes), 0);
  let at = 0;
  for (let left = bytes; at < text.length && (left -= utf8Width(text.charCodeAt(at))) >= 0;) at++;
  const splitsPair = at > 0 && (text.charCodeAt(at - 1) & 0xfc00) === 0xd800;
  return splitsPair ? at - 1 : at;
}

export function compareBytes(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const LOCALE_PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

function localeKey(character: string): string {
  return /[^a-z0-9]/.test(character) ? String.fromCharCode(LOCALE_PUNCTUATION.indexOf(character) + 1) : character;
}

/** The order of `localeCompare` in English. ASCII is done by hand, since the first real call loads ICU data. */
export function compareLocale(a: string, b: string): number {
  if (/[^ -~]/.test(a + b)) return a.localeCompare(b, "en");
  const x = a.toLowerCase(), y = b.toLowerCase();
  if (x === y) return compareBytes(b, a);
  let at = 0;
  while (x.charCodeAt(at) === y.charCodeAt(at)) at++;
  return compareBytes(localeKey(x.charAt(at)), localeKey(y.charAt(at)));
}

/** A whole number with thousands separators. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Each run of white space as one space. Most text is so already, and testing is cheaper than replacing. */
export function withSingleSpaces(text: string): string {
  return /[^\S ]| {2}/.test(text) ? text.replace(/\s+/g, " ") : text;
}

export function withoutBom(text: string): string {
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}

/** The text of bytes that are valid UTF-8, with its byte order mark, so that it can be written back unchanged. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset of the next line end, or of the text's end. */
export function lineEndAt(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

export function splice(text: string, start: number, end: number, inserted = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

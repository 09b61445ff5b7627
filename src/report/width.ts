import { widthOfCharacter } from "./character_width.ts";

/** The terminal columns that printable text takes. */
export function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += widthOfCharacter(character);
  return width;
}

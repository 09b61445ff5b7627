import { eastAsianWidth } from "get-east-asian-width";

export function widthOfCharacter(character: string): number {
  const code = character.codePointAt(0)!;
  const combines = (code >= 0x300 && code < 0x370) || (code >= 0x200b && code <= 0x200f) ||
    (code >= 0xfe00 && code <= 0xfe0f) ||
    code === 0x3099 || code === 0x309a;
  return combines ? 0 : eastAsianWidth(code);
}

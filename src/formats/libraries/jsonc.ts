import { parseTree } from "jsonc-parser";

export type { Node, ParseError } from "jsonc-parser";

const library = { parseTree };

export default (): typeof library => library;

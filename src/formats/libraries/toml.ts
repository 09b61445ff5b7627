import { parse, TomlError } from "smol-toml";

const library = { parse, TomlError };

export default (): typeof library => library;

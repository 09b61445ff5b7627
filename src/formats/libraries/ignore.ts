import ignore from "ignore";

export type { Ignore } from "ignore";

export default (): typeof ignore => ignore;

import { processIo } from "./cli/io.ts";
import { run } from "./cli/run.ts";

// Libraries that test for `process` would make Deno 2 load its Node layer, which takes as long as a whole run.
Reflect.deleteProperty(globalThis, "process");

// No top-level await: a command's chunk may import this one, and would then wait for it for ever.
run(Deno.args, processIo()).then(Deno.exit);

import { processIo } from "./cli/io.ts";
import { run } from "./cli/run.ts";

// No top-level await: a command's chunk may import this one, and would then wait for it for ever.
run(Deno.args, processIo()).then(Deno.exit);

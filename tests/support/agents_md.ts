// An AGENTS.md in parts, from which tests put copies together.
export const STYLE = "## Style\n\n- Use tabs.\n- Name things in full.\n\n";
export const BUILD = "## Build\n\nRun `make` from the root.\n\n";
export const TESTS = "## Tests\n\nRun `make test`.\n\n";
export const AGENTS_MD = `# Widget\n\n${STYLE}${BUILD}${TESTS}`;

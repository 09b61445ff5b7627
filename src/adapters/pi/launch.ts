import { join } from "../../workspace/paths.ts";
import { type Launch, PROMPT } from "../shared/launch.ts";
import { DUMMY_KEY } from "../shared/launch_settings.ts";

export const launch: Launch = {
  api: "chat",
  read: (path) => ({ name: "read", input: { path } }),
  invoke: ({ url, configDir, textOf }) => {
    const provider = {
      baseUrl: `${url}/v1`,
      apiKey: DUMMY_KEY,
      api: "openai-completions",
      models: [{ id: "stand-in" }],
    };
    // Where the user has not decided, pi would ask in a terminal, but distrusts the project without one.
    const decided = textOf(join(configDir, "trust.json")) !== undefined ||
      textOf(join(configDir, "settings.json"))?.includes('"defaultProjectTrust"');
    const trust = decided ? [] : ["--approve"];
    return {
      args: ["--model", "rulescope/stand-in", "--no-session", "--no-extensions", ...trust, "-p", PROMPT],
      env: { PI_OFFLINE: "1" },
      files: { [join(configDir, "models.json")]: JSON.stringify({ providers: { rulescope: provider } }) },
    };
  },
};

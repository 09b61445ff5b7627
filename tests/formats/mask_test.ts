import assert from "node:assert/strict";
import * as fc from "fast-check";
import { maskCommand, maskName, maskProgram, maskUrl } from "../../src/formats/mask.ts";

const RUNS = { seed: 4, numRuns: 2000 };
/** No mask or template holds this, so it can reach the output only from a secret. */
const MARK = "zq";
const secretOf = (pieces) =>
  fc.array(fc.constantFrom(MARK, "ZQ", "7", ...pieces), { maxLength: 10 })
    .map((parts) => [MARK, ...parts, MARK].join(""));
const PUNCTUATION = [..." \n\t;&|#@:/?=-.'\"`$(){}<>\\", " --", "&&"];
const singleQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const doubleQuoted = (text) => `"${text.replace(/["`$\\]/g, "\\$&")}"`;
const QUOTINGS = [
  singleQuoted,
  doubleQuoted,
  (text) => `$'${text.replace(/['\\]/g, "\\$&")}'`,
  (text) => `"$(printf %s ${doubleQuoted(text)})"`,
  (text) => `$(printf %s ${singleQuoted(text)})`,
  (text) => `\${TOKEN:-${doubleQuoted(text)}}`,
];
const assertHidden = (masked) => assert.doesNotMatch(masked, /zq/i);

Deno.test("masks: a URL keeps its host and the common words of its path", () => {
  for (
    const [url, masked] of [
      ["https://me:pw@example.com:8443/v1/abc/mcp?key=1#x", "https://example.com:8443/v1/***/mcp"],
      ["https://example.com/@scope/mcp", "https://example.com/***/mcp"],
      ["https://token/rest@example.com/mcp", "https://***"],
      ["https://a1b2c3d4e5f6a7b8c9.example.com/sse", "https://***.example.com/sse"],
      ["http://[::1]:80/mcp", "http://[::1]:80/mcp"],
      ["not a URL", "***"],
    ]
  ) assert.equal(maskUrl(url), masked);
});

Deno.test("masks: a command keeps its programs, scripts and flag names", () => {
  for (
    const [command, masked] of [
      [
        "KEY=abc python3 hooks/check.py --token abc --level=2",
        "KEY=*** python3 hooks/check.py --token *** --level=***",
      ],
      ["npm run lint && curl -H 'X: y' | jq .", "npm run lint && curl -H *** | jq ***"],
      ['"${CLAUDE_PROJECT_DIR}"/check.sh; echo $?; true', "${CLAUDE_PROJECT_DIR}/check.sh ; echo *** ; true"],
      ["KEY=${KEY:-open sesame now} check", "KEY=*** check"],
      ["curl example.com/?a=1&sesame", "curl ***"],
      ["cat <<END\nsesame\nEND", "cat ***"],
    ]
  ) assert.equal(maskCommand(command), masked);
});

Deno.test("masks: a token in the place of a name or program is masked", () => {
  const token = "tok_a1B2c3D4e5F6g7H8i9";
  assert.deepEqual([maskName(token), maskProgram(token), maskCommand(`${token}=`)], ["***", "***", "***=***"]);
  assert.deepEqual([maskName("AUTH0_CLIENT_ID_V2"), maskProgram("npx -y server")], ["AUTH0_CLIENT_ID_V2", "npx"]);
});

Deno.test("masks: no secret survives in a URL", async () => {
  const place = fc.constantFrom(
    (secret) => `https://me:${secret}@example.com/mcp`,
    (secret) => `https://${secret.replaceAll(".", "")}@example.com/mcp`,
    (secret) => `https://example.com/v1/${secret}/mcp`,
    (secret) => `https://example.com:8443?key=${secret}`,
    (secret) => `https://example.com#${secret}`,
  );
  const property = fc.property(place, secretOf(PUNCTUATION), (put, secret) => assertHidden(maskUrl(put(secret))));
  await fc.assert(property, RUNS);
});

Deno.test("masks: no quoted secret survives in a command", async () => {
  const place = fc.constantFrom(
    (word) => `TOKEN=${word} ./check.sh`,
    (word) => `export TOKEN=${word}; ./check.sh`,
    (word) => `curl -H ${word} | jq .`,
    (word) => `npx server --key=${word} && true`,
    (word) => `python3 check.py ${word}`,
    (word) => `bash -c ${word}`,
    (word) => `true # ${word}`,
  );
  const property = fc.property(place, fc.constantFrom(...QUOTINGS), secretOf(PUNCTUATION), (put, quote, secret) => {
    const command = put(quote(secret));
    assertHidden(maskCommand(command) + maskProgram(command));
  });
  await fc.assert(property, RUNS);
});

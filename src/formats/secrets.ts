// Credentials that are written out, known by their issuer's prefix or by what they are assigned to.

import type { Range } from "../model/segment.ts";

export interface Secret extends Range {
  /** What it is, with its article: "a GitHub token". */
  kind: string;
  /** Whether its own form shows it to be a credential, whatever stands around it. */
  hasKnownForm: boolean;
}

const FORMS: readonly (readonly [kind: string, pattern: string])[] = [
  ["a GitHub token", "gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\\w{60,255}"],
  ["a GitLab token", "glpat-[\\w-]{20,255}"],
  ["an Anthropic key", "sk-ant-[\\w-]{32,255}"],
  ["an API key", "sk-(?:(?:proj|svcacct|admin|or-v1)-[\\w-]{32,255}|[A-Za-z0-9]{32,255})"],
  ["an AWS access key", "(?:AKIA|ASIA)[A-Z0-9]{16}\\b"],
  ["a Google API key", "AIza[\\w-]{35}"],
  ["a Slack token", "xox[abeprs]-\\d[\\w-]{20,255}|hooks\\.slack\\.com/services/T\\w{8,12}/B\\w{8,12}/\\w{24}"],
  ["a Stripe key", "[sr]k_live_[A-Za-z0-9]{20,255}"],
  ["an npm token", "npm_[A-Za-z0-9]{36}"],
  ["a PyPI token", "pypi-AgE[\\w-]{50,255}"],
  ["a SendGrid key", "SG\\.[\\w-]{22}\\.[\\w-]{43}"],
  [
    "an access token",
    "(?:hf|sbp|gsk|ntn|lin_api|dop_v1|figd|sntry[su])_[\\w-]{32,255}|(?:ctx7sk|tvly|pplx|xai)-[\\w-]{30,255}",
  ],
];

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,40}((?:[A-Za-z0-9+/=]{40,}(?:\s|\\n){0,40}){1,200})/dg;
const URL_PASSWORD = /:\/\/[^\s/@:"'`]{0,100}:([^\s/@"'`]{6,200})@([\w.-]{1,200})/dg;
const ASSIGNED =
  /(?:(?:api[_-]?key|access[_-]?key|secret(?:[_-]?key)?|private[_-]?key|token|_pat)["'`*]{0,3}(?:\s{0,3}[:=]|",)["'`*\s]{0,20}|\bBearer )([\w+/.=~-]{20,2000})(?![\w(])/dgi;
const PASSWORD = /passw(?:or)?d["']?\s{0,3}[:=]\s{0,3}["']([^\s"']{10,200})["']/dgi;
/** As an option of a command, or in the variable that a database's client reads. */
const COMMAND_PASSWORD =
  /(?:\bsshpass +-p *|\bmysql\w*(?: [^\n]{0,100}?)? -p|--password[= ]|\b(?:PGPASSWORD|MYSQL_PWD|SSHPASS)=)["']?([^\s"'`]{8,200})/dg;

const MADE_UP =
  /example|sample|your|dummy|fake|placeholder|redacted|change.?(?:me|this|it)|replace|xxxx|\.\.\.|\*\*\*|abcdef|123456|(.)\1{5}/i;
const WORDY = /test|demo|pass|secret|token|[<>{}$[\]]|^pk[_.]|^phc_|^0x|^\.{0,2}\/|\.(?:json|pem|txt|key)$/i;
const LOCAL_HOST =
  /^(?:[^.]*|127\..*|0\.0\.0\.0|.*\.(?:local|localhost|internal|test|invalid)|(?:.*\.)?(?:example|host)\..*)$/;

/** Whether letters and digits alternate as they do in generated text, and not in words or names. */
function looksRandom(value: string, least: number): boolean {
  return (value.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= least && !MADE_UP.test(value) && !WORDY.test(value);
}

let knownForms: RegExp | undefined;

function withKnownForm(text: string): Secret[] {
  knownForms ??= new RegExp(`(?<![\\w-])(?:${FORMS.map(([, pattern]) => `(${pattern})`).join("|")})`, "g");
  if (text.search(knownForms) < 0) return [];
  return [...text.matchAll(knownForms)].flatMap(({ index: start, 0: value, ...groups }): Secret[] => {
    const [kind] = FORMS.find((_, index) => groups[index + 1] !== undefined)!;
    return MADE_UP.test(value) ? [] : [{ start, end: start + value.length, kind, hasKnownForm: true }];
  });
}

function captured(text: string, pattern: RegExp, kind: string, isReal: (match: string[]) => boolean): Secret[] {
  // `matchAll` copies the pattern, which costs more than the search.
  if (text.search(pattern) < 0) return [];
  return [...text.matchAll(pattern)].filter(isReal).map(({ indices }) => {
    const [start, end] = indices![1]!;
    return { start, end, kind, hasKnownForm: pattern === PRIVATE_KEY };
  });
}

const COMMAND_WORDS = ["sshpass", "SSHPASS", "mysql", "MYSQL_PWD", "PGPASSWORD", "--password"];

/** Written out, it runs five times as fast as with a count. */
const LONG_WORD = new RegExp("[\\w+/-]".repeat(20));

/** Compiling the patterns above is slow, so they are tried only on text with a sign of what they are after. */
function mayHoldSecret(text: string): boolean {
  return LONG_WORD.test(text) || text.includes("PRIVATE KEY") || COMMAND_WORDS.some((word) => text.includes(word)) ||
    (text.includes("@") && /:\/\/[^\s/@:]*:[^\s/@]+@/.test(text)) ||
    ((text.includes("assw") || text.includes("ASSW")) && /(?:PASSW|[Pp]assw)\w+["']?\s*[:=]/.test(text));
}

/** In order, and never overlapping. Placeholders and references to variables are none. */
export function secretsIn(text: string): Secret[] {
  if (!mayHoldSecret(text)) return [];
  const lower = text.toLowerCase(), has = (...words: string[]): boolean => words.some((word) => lower.includes(word));
  const isRemote = ([, value, host]: string[]): boolean => looksRandom(value!, 1) && !LOCAL_HOST.test(host!);
  const found = [
    ...withKnownForm(text),
    ...has("private key") ? captured(text, PRIVATE_KEY, "a private key", () => true) : [],
    ...has("@") ? captured(text, URL_PASSWORD, "a password", isRemote) : [],
    ...has("key", "secret", "token", "_pat", "bearer")
      ? captured(text, ASSIGNED, "a key or token", ([, value]) => looksRandom(value!, 4))
      : [],
    ...has("passw") ? captured(text, PASSWORD, "a password", ([, value]) => looksRandom(value!, 2)) : [],
    ...COMMAND_WORDS.some((word) => text.includes(word))
      ? captured(
        text,
        COMMAND_PASSWORD,
        "a password",
        ([all, value]) => looksRandom(value!, /sshpass/i.test(all!) ? 1 : 2),
      )
      : [],
  ].sort((a, b) => a.start - b.start);
  let end = 0;
  return found.filter((secret) => secret.start >= end && (end = secret.end));
}

export function maskSecrets(text: string): string {
  return secretsIn(text).reduceRight(
    (masked, { start, end }) => `${masked.slice(0, start)}***${masked.slice(end)}`,
    text,
  );
}

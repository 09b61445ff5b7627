// The plain statements in a rule that another statement, or one of the project's files, can contradict.

import type { Range } from "../../../model/segment.ts";
import { oncePer } from "../shared/once.ts";
import { isInGeneratedIndex } from "../shared/sent_files.ts";
import type { Prose } from "../shared/surroundings.ts";
import { FOREIGN_DENIAL } from "../stale/intent.ts";

export interface Claim extends Range {
  /** What it is about. Claims on one topic conflict when their values differ. */
  topic: string;
  value: string;
  kind: "package manager" | "test runner" | "indentation" | "version" | "order";
  /** The languages, folders or kinds of work that its sentence, lead-in and headings limit it to. */
  scope: string;
  /** Set for a version that is named in passing, and not as what the project uses. */
  isAside?: boolean;
}

type Stated = Pick<Claim, "topic" | "value" | "kind" | "isAside">;

/** Each family's tools do one job, so a project uses one of them. */
export const PACKAGE_MANAGERS: Readonly<Record<string, readonly string[]>> = {
  JavaScript: ["npm", "pnpm", "yarn", "bun"],
  Python: ["uv", "poetry", "pipenv", "pdm"],
};
export const TEST_RUNNERS: readonly string[] = ["jest", "vitest", "mocha", "jasmine", "ava"];
/** By the name that people write, the name in a manifest. */
export const VERSIONED: Readonly<Record<string, string>> = {
  "node": "node",
  "node.js": "node",
  "nodejs": "node",
  "python": "python",
  "go": "go",
  "ruby": "ruby",
  "java": "java",
  "php": "php",
  ".net": ".net",
  "asp.net core": ".net",
  "spring boot": "spring boot",
  "django": "django",
  "rails": "rails",
  "react": "react",
  "react router": "react-router",
  "vue router": "vue-router",
  "expo sdk": "expo",
  "nestjs": "@nestjs/core",
  "fastify": "fastify",
  "next.js": "next",
  "vue": "vue",
  "nuxt": "nuxt",
  "angular": "@angular/core",
  "svelte": "svelte",
  "astro": "astro",
  "tailwind": "tailwindcss",
  "tailwind css": "tailwindcss",
  "tailwindcss": "tailwindcss",
  "vite": "vite",
  "typescript": "typescript",
  "express": "express",
  "electron": "electron",
  "prisma": "prisma",
  "laravel": "laravel/framework",
};

const MANAGER = Object.values(PACKAGE_MANAGERS).flat().join("|"), RUNNER = TEST_RUNNERS.join("|");
const USE = "^(?:(?:always|only|we|please|you must|must|this (?:project|repo|repository) ) ?)*uses? (?:only )?";
const CHOOSES_MANAGER = new RegExp(
  `${USE}(${MANAGER})(?=$|[,;]| \\(| (?:for (?:all|every|install|package|dep|manag)|as |to (?:install|manage)|only|not|instead|exclusively|and not|never))|package manager(?: is|:| \\|) (${MANAGER})\\b(?! ?/)|^install (?:\\w+ ){0,2}(?:with|using) (${MANAGER})\\b(?! \\w+ -g)`,
);
const CHOOSES_RUNNER = new RegExp(
  `${USE}(${RUNNER})\\b|\\btest(?:s|ing|ed)?(?: runner| framework)?(?: is|:| \\|| (?:are )?(?:written |run )?(?:with|using|in|use)) (${RUNNER})\\b|^(${RUNNER}) for (?:\\w+ )?test`,
);
const VERSIONED_NAME = Object.keys(VERSIONED).join("|").replaceAll(".", "\\.");
/** In Chinese, Japanese and Korean these follow a number of things. */
const COUNTERS = "\u4e2a\u500b\u4ef6\u9879\u9805\u6761\u5904\uac1c";
const COUNTED = "errors?|warnings?|files|tests|lines";
/** "Lucide React" is not React. */
const MAKERS = "lucide|heroicons|phosphor|tabler|library|storybook|sentry|clerk|stripe|emotion|chakra|plugin|for";
const VERSION = new RegExp(
  `(?<![\\w/@.-]|(?:${MAKERS}) )(${VERSIONED_NAME})(?: version)?:? \\(?v?([1-9]\\d?(?:\\.\\d{1,2})?)(?:\\.(?:\\d+|x))*(?![\\w%-]|\\.\\d| ?[+${COUNTERS}]| (?:\\w+ )?(?:${COUNTED})\\b| (?:or|and) (?:later|newer|higher|above|up|\\d)|,? ?[/,\u2013] ?\\d)`,
  "g",
);
const INDENTS = /\bindent|^use (?:tabs(?! (?:for|to) (?!indent|go\b|makefile))|(?:\d|two|four) spaces)\b/;
const ORDER =
  /^(?:you |we |please )?(always|must always|must not|must never|must|should always|should never|never|do not|don't) (.{4,200})$/;
const PREFERENCE = /^(?:always )?(?:prefer|use) (.{2,60}?),? (?:over|instead of|rather than|not) (.{2,60})$/;

/** A text with none of these makes no claim. */
export const CLAIM_WORD = new RegExp(
  `(?<!\\w)(?:always|never|must|not|don't|prefer|instead|rather|indent\\w*|tabs|spaces|${MANAGER}|${RUNNER}|(?:${VERSIONED_NAME})(?: version)?\\W{1,5}v?\\d+)\\b`,
  "i",
);
const HEDGED =
  /\b(?:if|can|may|unless|except|when|e\.g|example|such as|like|or|migrat\w+|upgrad\w+|previous\w*|former\w*|legacy|was|were|from|since|before|until|planned|future|older|newer|minimum|at least|support\w*|compatib\w+|introduced|deprecated|removed|vs|versus|differences?)\b|\bversions? \(|\u274c|\u2192|->/;
const DENIES = /\b(?:not|never|don't|avoid|no|bad|wrong|anti-?patterns?)\b/;
const SCOPE_WORD =
  /\b(?:python|go|golang|rust|java|kotlin|swift|ruby|php|c#|c\+\+|typescript|javascript|ts|js|json|ya?ml|html|css|sql|markdown|makefiles?|shell|bash|front-?end|back-?end|server|client|mobile|web|docs|e2e|integration|ci|production|development|staging|hotfix|release|windows|linux|macos)\b|[\w.*-]+\/[\w*]*|\*\.\w+/g;

function indentation(sentence: string): string | undefined {
  if (!INDENTS.test(sentence) || /\b(?:are|is) (?:not|never|forbidden|banned)\b|\berrors?\b/.test(sentence)) {
    return undefined;
  }
  const wanted = sentence.replace(/\b(?:not|never|no|instead of|rather than|over|avoid|don't)\b.*/, "");
  const width = /\b([2-8]|two|four)[ -]spaces?\b/.exec(wanted)?.[1]?.replace("two", "2").replace("four", "4");
  if (/\btabs?\b/.test(wanted)) return /\bspaces?\b/.test(wanted) ? undefined : "tabs";
  return width ? `${width} spaces` : /\bspaces\b/.test(wanted) ? "spaces" : undefined;
}

/** "Use Go 1.22 range loops" names the version that brought a feature, which later ones have too. */
const NAMES_FEATURE =
  /\b(?:go|python|ruby|java|php|typescript|node(?:\.?js)?) v?\d[\d.]*(?:'s|-style| (?:\S+ ){0,2}(?:features?|syntax|patterns?|style|idioms?|generics|loops?|apis?))\b/;

/** "Next.js 16: cookies() is async" holds wherever that version is used. */
const NOTE_ON_VERSION = new RegExp(`\\b(?:${VERSIONED_NAME}) v?\\d[\\d.]*: .* (?:is|are|must|needs?|requires?) `);

/** A version is stated in a list or a few words. In a long run of prose it is as likely another project's. */
function isStory(sentence: string): boolean {
  return (sentence.match(/ (?:so|because|them|it|its|which|would|that) /g)?.length ?? 0) >= 2;
}

/** What stands before a version that a project uses: a label, the last entry of a list, or a word such as "with", also in Chinese and Japanese. */
const LEADS_TO_VERSION =
  /(?:^|(?:[^a-z \u3040-\u9fff]|[\u4f7f\u91c7\u63a1]\u7528|\u57fa[\u4e8e\u65bc]|[\u662f\u306f\u3068]) ?|(?:^|\b(?:we|it|project|app|this \w+) )requires? |\b(?:us(?:e|es|ing)|with|on|in|runs?|targets?|is|an?|the|and|avec|et|con|com|[ye]|mit|und) )$/;

/** Spec Kit adds a line for each feature, with what its plan named at the time. */
const FOR_A_FEATURE = /\(\d{3}-[\w-]+\)$|^[\w-]+: added /;

function statesVersions(sentence: string): boolean {
  return /\d/.test(sentence) && !isStory(sentence) && !FOREIGN_DENIAL.test(sentence.replaceAll("(", " ")) &&
    ![NAMES_FEATURE, NOTE_ON_VERSION, FOR_A_FEATURE, DENIES].some((words) => words.test(sentence));
}

function choices(sentence: string): Stated[] {
  const named = (pattern: RegExp): string | undefined => {
    const match = pattern.exec(sentence);
    return match && !DENIES.test(sentence.slice(0, match.index)) ? match.slice(1).find(Boolean) : undefined;
  };
  const manager = named(CHOOSES_MANAGER), runner = named(CHOOSES_RUNNER), indent = indentation(sentence);
  const family = Object.keys(PACKAGE_MANAGERS).find((name) => PACKAGE_MANAGERS[name]!.includes(manager ?? ""));
  const versions = statesVersions(sentence) ? [...sentence.matchAll(VERSION)] : [];
  return [
    ...manager ? [{ kind: "package manager", topic: family!, value: manager } as const] : [],
    ...runner ? [{ kind: "test runner", topic: "tests", value: runner } as const] : [],
    ...indent ? [{ kind: "indentation", topic: "indentation", value: indent } as const] : [],
    // A sentence with two versions of one thing compares them.
    ...versions.filter((one) => versions.every((other) => other[1] !== one[1] || other[2] === one[2])).map((
      { 1: name, 2: value, index },
    ): Stated => ({
      kind: "version",
      topic: VERSIONED[name!]!,
      value: value!,
      isAside: !LEADS_TO_VERSION.test(sentence.slice(0, index)),
    })),
  ];
}

/** The words that carry an order, so that "add the tests" and "add tests" are one. */
function gist(words: string): string {
  return words.replace(/\b(?:the|an?|your|our|any|all|ever)\b|[^\w\s/.+#-]/g, " ").trim().split(/\s+/).join(" ");
}

function orders(sentence: string): Stated[] {
  const [, liked, disliked] = PREFERENCE.exec(sentence) ?? [];
  if (liked) return [{ kind: "order", topic: [gist(liked), gist(disliked!)].sort().join("\0"), value: gist(liked) }];
  const [, word, action = /^use .{3,200}$/.exec(sentence)?.[0]] = ORDER.exec(sentence) ?? [];
  if (!action || action.endsWith(":") || /^(?:do|use)?\s?(?:this|that|it|these)?$/.test(gist(action))) return [];
  return [{ kind: "order", topic: gist(action), value: /n(?:ever|ot|'t)/.test(word ?? "") ? "never" : "always" }];
}

/** The label "Tests:" of a list of tools, in Japanese, Chinese, Korean, Russian, Spanish and Portuguese. */
const TEST_LABEL =
  /(?:\u30c6\u30b9\u30c8|[\u6d4b\u6e2c][\u8bd5\u8a66]|\ud14c\uc2a4\ud2b8|\u0442\u0435\u0441\u0442|pruebas|testes)[^\s:\uff1a]{0,8}[:\uff1a] */;

/** A sentence in lower case, without its bullet, emphasis, label of urgency and full stop. */
function plain(sentence: string): string {
  return sentence.toLowerCase().replace(/[*`]|__/g, "").replace(TEST_LABEL, "tests: ").replaceAll("\u2019", "'")
    .replace(/\s+/g, " ")
    .replace(/^(?:(?!\.net\b)[^a-z\u274c\u3040-\u9fff])*(?:(?:important|critical|note|rule): )?/, "").replace(
      /[.! |]+$/,
      "",
    );
}

/** Claims are short, and the patterns are not for long text. */
const SENTENCE = /\S(?:[^.!\n]|[.!](?!\s|$)|\n(?![\r\n])){3,400}[.!]?/g;

export const claimsIn: (prose: Prose) => Claim[] = oncePer((prose) =>
  prose.blocks.filter(({ type }) => ["paragraph", "list-item", "table-row", "quote"].includes(type)).flatMap(
    (block) => {
      const words = prose.text.slice(block.start, block.end);
      if (!CLAIM_WORD.test(words) && !/\buse /i.test(words)) return [];
      return [...words.matchAll(SENTENCE)].flatMap(({ index, 0: written }) => {
        const sentence = plain(written),
          range = { start: block.start + index, end: block.start + index + written.trimEnd().length };
        const stated = [...HEDGED.test(sentence) ? [] : choices(sentence), ...orders(sentence)];
        if (stated.length === 0 || isInGeneratedIndex(prose.text, range.start) || prose.isInTemplate(range.start)) {
          return [];
        }
        const { leadIn, headings } = prose.around(range), above = [leadIn, ...headings].join(" ").toLowerCase();
        // Under "Don't:" or "When migrating:", an item does not mean what it says alone.
        if (HEDGED.test(above) || (DENIES.test(above) && !DENIES.test(sentence))) return [];
        const places = [leadIn, ...headings].filter((words) => /^\W*(?:in|for|on|inside|within|only) /i.test(words));
        const scopeIn = (text: string): string => [...new Set(text.match(SCOPE_WORD)), ...places].sort().join(" ");
        return stated.map((one) => ({
          ...one,
          ...range,
          scope: scopeIn(one.kind === "version" ? above : `${above} ${sentence}`),
        }));
      });
    },
  )
);

/** Whether two values of one topic cannot both hold. `20` agrees with `20.11`, and `spaces` with `2 spaces`. */
export function disagree(a: string, b: string): boolean {
  const covers = (wide: string, narrow: string): boolean =>
    narrow.startsWith(`${wide}.`) || (wide === "spaces" && narrow.endsWith(" spaces"));
  return a !== b && !covers(a, b) && !covers(b, a);
}

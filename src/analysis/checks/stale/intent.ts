// Whether the words around a path or a command say that it is there now. This is a match on words, mostly English.

import type { SentFile } from "../shared/sent_files.ts";
import type { Surroundings } from "../shared/surroundings.ts";

/** `absent`: it is said to be gone, unwanted or still to come. `example`: it stands for others, or may not be there. */
export type Intent = "absent" | "example" | "output" | "present";

const GONE =
  /\b(?:removed|deleted|eliminated|dropped|retired|deprecated|obsolete|outdated|stale|predates?|wrong now|legacy|former(?:ly)?|previous(?:ly)?|used to|no longer|renamed|moved|replaced|replaces|migrated|superseded|merged into|extracted from|ported|was|were|old|gone|does(?: not|n't) (?:exist|have)|not (?:yet|exist|present|committed|tracked|checked)|there is no|is missing|planned|future|todo|tbd|will be|to be|git-?ignored|untracked|upstream|commit or tag|git history|branch)\b|\.gitignore|\u274c|~~|\u5220\u9664|\u524a\u9664|\u5e9f\u5f03|\u5ec3\u6b62|\u65e7|\uc0ad\uc81c|\uc81c\uac70/i;
const UNWANTED =
  /\b(?:no|not|never|don't|avoid|instead of|rather than|over(?=:)|without|remove|delete|rename|wrong|bad)\b:?[^.;:\u2014]{0,60}$/i;
/** As in "Never commit: `x`". */
const FORBIDDING_LABEL = /^\W*(?:never|do not|don't) \w+\W*:\W*$/i;
const LABELLED_BAD = /^\W*(?:bad|wrong|incorrect)\b/i;
const EXAMPLE =
  /\b(?:e\.g\b|eg\b|i\.e\b|ex:|examples?|for instance|such as|like|similar|sample|typical(?:ly)?|usually|template|pattern|format|naming|convention|etc\b|equivalent|mirrors|hypothetical|suppose|good|correct|defaults to)|\bso `|\u4f8b|\u5982|\uc608|\b(?:ejemplo|exemplo|exemple|beispiel|z\. ?B)\b/i;
const CONDITION =
  /\b(?:if|unless|optional(?:ly)?|when (?:present|available|it exists)|where (?:present|available)|whichever|whether|may|might|could|check for|look for|search for|excludes|detects?|any|fall ?back|once|should live)\b/i;
/** The same in Japanese, Chinese and Korean, where it may stand on either side. */
const CJK_CONDITION =
  /\u5834\u5408|\u5b58\u5728\u6642|\u3042\u308c\u3070|\u4e88\u5b9a|\u5c06\u6765|\u4eca\u5f8c|\u5982\u679c|\u82e5|\u53ef\u9009|\u8ba1\u5212|\uacbd\uc6b0|\uc788\uc73c\uba74|\uc608\uc815/;
/** "Not", "without" and "removed" in other languages. What they refer to cannot be told, so they only cast doubt. */
export const FOREIGN_DENIAL =
  /\u306a\u3044|\u4e0d\u8981|\u7981\u6b62|\u4e0d\u518d|\u6ca1\u6709|\u4e0d\u5b58\u5728|\u79fb\u9664|\uc5c6|\uc54a|\uae08\uc9c0|(?:^| )(?:n\u00e3o|nunca|sem|nicht|kein\w*|pas|jamais|(?:remov|elimin)[ai]d[oa]s?|supprim\S+|entfernt|\u043d\u0435\u0442?|\u0443\u0434\u0430\u043b\S+)(?: |$)/i;
/** As in "the billing repo's", but not "this repo" or "the repo root". */
const OTHER_REPOSITORY =
  /\b(?:the|our|a) (?!(?:same|current|whole|entire|git|local|main) )\S+ repo(?:sitory)?\b(?! root)|\b(?:that|another|other|separate|sibling|external) repo/i;
export const MAY_BE_ABSENT =
  /\b(?:optional|(?:if|when|where|once) (?:\w+ ){0,2}(?:exists?|present|available|any|one|missing|needed|necessary)|if there)\b/i;
const ALTERNATIVE_BEFORE = /`\s*,?\s*(?:or|\/)\s*`*$/, ALTERNATIVE_AFTER = /^`*\s*[,(]?\s*(?:or\b|\/)/;
const MAKES =
  /\b(?:creat\w+|add(?:s|ed|ing)?|new|(?:re)?generat\w+|(?<=^\W*|[.:\u2192] )document(?=(?: \w+){0,3} in\b)|writ(?:e|es|ten|ing)|sav\w+|outputs?|produc\w+|emit\w*|stor(?:e|es|ed)|put|placed?|move|record\w*|log(?:s|ged)?|cop(?:y|ies|ied)|scaffold\w*|initiali[sz]\w+|install\w*|download\w*|export\w*|append\w*|persist\w*|cached?|runtime|artifacts?|deliverables?|reports?)\b|\u65b0\u589e|\u521b\u5efa|\u751f\u6210|\u4f5c\u6210|\u51fa\u529b|\u4fdd\u5b58|\u5b58\u653e|\uc0dd\uc131|\uc800\uc7a5/i;
const PAST_HEADING =
  /\b(?:change ?log|history|recent changes|migration (?:guide|notes|status)|removed|deprecated|legacy|roadmap|future|planned|anti-?patterns?)\b|\b20\d\d[-/\u5e74]\d\d?\b|\b[a-z]{3,9} \d\d?, 20\d\d\b|\u5c65\u6b74|\u5b8c\u4e86|\u5df2\u5b8c\u6210|\u53d8\u66f4|\uc774\ub825/i;
/** "A page is one file (`x`)" and "a page at `x` has its test at `y`" are rules for any page, with an illustration. */
const ILLUSTRATES = /^\W*(?:an?|each|every) [^]*\([^()]*$|(?:^\W*|[,:;\u2014] *)an? \w+ (?:at|named|called) `/i;
export const EXAMPLE_HEADING = /\b(?:examples?|templates?|samples?|naming|scenario)\b|\u4f8b/i;

/** "Never skip" and "do not edit" speak of something that is there. */
const DOUBLE_NEGATIVE =
  /\b(?:never|not|don't) (?:skip|bypass|ignore|forget|edit|modify|change|touch|break)\b|.*\b(?:never|not|don't)\b.*\bwithout\b/gi;
/** An order to use it, as in "If you change the schema, run ...". */
const ORDERED =
  /(?:^[^a-z]*|[,:;] *|\b(?:always|then|must|and|first|please) )(?:run|read|see|follow|execute|consult|refer to):?\W*$|\b(?:running|reading)\W*$/i;
const ASKS_IF_THERE = /\b(?:if|when|where)\b[^,]*\b(?:exists?|present|available|has|have|uses?|there)\b/i;
/** As in `make run # no such target yet`. */
const DENIED_AFTER =
  /\b(?:no (?:such|\S+ (?:target|script|task|recipe|file))|not (?:defined|implemented|available))\b|^`* ?\((?:later|soon)\)/i;
/** As in "`old` -> `new`". */
const BECOMES = /^`*\s*(?:\u2192|-+>|=>)\s*`/;
const IS_MADE = /^\W*(?:is|are|gets?) (?:\S+[ -])?(?:generated|written|created|produced)\b/;
const GENERATED = /\bgenerate[ds]\b/i;
/** Any test would do to show how one is run. */
const ONE_TEST = /\b(?:specific|single|individual|one) (?:\w+ )?(?:test|spec|file)\b/i;
/** "Use `internal/` for packages that ..." holds whether or not there are any. */
const WHAT_GOES_THERE = /^\W*(?:directory |folder )?for (?:\w+ ){1,2}(?:that|which)\b/;
const DESCRIBES_IT = /^\W*(?:(?:is|are|gets?) (?:\w+ )?)?/;

/** What is said further off in a long sentence is seldom about the place. */
const NEAR = 80;

/** Whether the words here can be expected to show what a text means.  */
export function isEnglish(text: string): boolean {
  const sample = text.slice(0, 5000);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const foreign = count(/ (?:le|la|les|de|des|du|et|un|une|el|los|que|para|com|n\u00e3o|und|der|die|das|il|di) /g) +
    count(/[\u0370-\u1fff\u3040-\ud7ff]{2,}/g);
  return foreign <= 2 + count(/ (?:the|and|to|of|is|for|with|in) /g) / 2;
}

export function intentOf({ before: written, after, leadIn, headings }: Surroundings): Intent {
  const before = written.replace(/`+/g, "`"), near = `${leadIn} ${before.slice(-NEAR)}`;
  const isUnwanted = LABELLED_BAD.test(leadIn) ||
    [before, leadIn.replace(/\W+$/, "")].map((words) => words.replace(DOUBLE_NEGATIVE, ""))
      .some((words) => UNWANTED.test(words) || FORBIDDING_LABEL.test(words));
  const isOrdered = ORDERED.test(before);
  if ((isUnwanted && !(isOrdered && /[,;]/.test(before.slice(-20)))) || GONE.test(`${leadIn} ${before} ${after}`)) {
    return "absent";
  }
  if (DENIED_AFTER.test(after) || headings.some((heading) => PAST_HEADING.test(heading))) return "absent";
  const isExample = EXAMPLE.test(near) || ILLUSTRATES.test(before) || /^\W*etc\b/.test(after) ||
    (isOrdered ? ASKS_IF_THERE : CONDITION).test(near) ||
    [CJK_CONDITION, FOREIGN_DENIAL].some((words) => words.test(`${near} ${after.slice(0, NEAR)}`)) ||
    OTHER_REPOSITORY.test(`${leadIn} ${before} ${after}`) ||
    MAY_BE_ABSENT.test(after) || BECOMES.test(after) || IS_MADE.test(after) || (!isOrdered && GENERATED.test(near)) ||
    ONE_TEST.test(`${near} ${after}`) || ALTERNATIVE_BEFORE.test(before) ||
    ALTERNATIVE_AFTER.test(after) ||
    headings.some((heading) => EXAMPLE_HEADING.test(heading));
  if (isExample || (/^\W*(?:use|prefer) \W*$/i.test(before) && WHAT_GOES_THERE.test(after))) return "example";
  const next = after.replace(DESCRIBES_IT, "").split(/\s+/, 2).join(" ");
  return !isOrdered && MAKES.test(`${headings[0] ?? ""} ${near} ${next}`) ? "output" : "present";
}

const PLAN_NAME = /(?:^|[/_.-])(?:plan|roadmap|todo|prd|changelog)(?:[_-][^/]*)?\.mdc?$/i;

/** Whether a manual rule, or a document that a rule imports, is named as a plan or a log, and so speaks of other times. */
function isPlan({ source, items }: SentFile): boolean {
  return PLAN_NAME.test(source.path) &&
    items.every(({ path, via, load }) => load === "manual" || via.length > 0 || path !== source.path);
}

/** Whether a file is named as a set of examples, or is XML, in which the words that mark an example cannot be found. */
function showsExamples(path: string): boolean {
  return /(?:examples?|templates?)(?:\/SKILL)?\.\w+$|\.xml$/i.test(path);
}

/** Whether a whole file, by its name, need not describe the project as it is. */
export function isExampleOrPlan(file: SentFile): boolean {
  return showsExamples(file.source.path) || isPlan(file);
}

// What the project's own files say on the topic of a claim.

import type { Source } from "../../../model/segment.ts";
import { basename, extname } from "../../../workspace/paths.ts";
import { failed, type TextFile } from "../../../workspace/workspace.ts";
import type { Context } from "../check.ts";
import { dependenciesOf } from "../shared/dependencies.ts";
import { onceEach, oncePer } from "../shared/once.ts";
import { filesNamed, isInToolOrSample } from "../stale/project_names.ts";
import { type Claim, disagree, PACKAGE_MANAGERS, TEST_RUNNERS } from "./claims.ts";

export interface Fact {
  value: string;
  file: string;
  /** Completes a sentence that starts with the file's name. */
  words: string;
  /** Set when the value is the lowest of several that are allowed. */
  isMinimum?: boolean;
}

const LOCK_FILES: Readonly<Record<string, string>> = {
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "uv.lock": "uv",
  "poetry.lock": "poetry",
  "Pipfile.lock": "pipenv",
  "pdm.lock": "pdm",
};

const GRADLE_JAVA = /(languageVersion|jvmToolchain|sourceCompatibility)\b[^\n\d]{0,50}(\d+)/;
const GRADLE_BOOT = /()org\.springframework\.boot["']\)? +version +["'](\d[\d.]*)/;
const DOTNET = /(<TargetFrameworks?>)net(\d+)\./;
const DJANGO = /(?:^|")django *(?:(>=)|[=~]=|= *"[\^~]?) *(\d[\d.]*)/im;

/** For each runtime or framework, the files that give its version. The first group is filled for a minimum, the second is the version. */
const VERSION_FILES: Readonly<Record<string, Readonly<Record<string, RegExp>>>> = {
  node: {
    ".nvmrc": /^()v?(\d[\d.]*)/,
    ".node-version": /^()v?(\d[\d.]*)/,
    ".tool-versions": /^()node(?:js)? +(\d[\d.]*)/m,
    "mise.toml": /^()node *= *"(\d[\d.]*)/m,
    "package.json": /"node": *"(>=)?[ ^~]*(\d[\d.]*)[^"|]*"/,
  },
  python: {
    ".python-version": /^()(\d[\d.]*)/,
    ".tool-versions": /^()python +(\d[\d.]*)/m,
    "mise.toml": /^()python *= *"(\d[\d.]*)/m,
    "pyproject.toml": /^(?:requires-)?python *= *"(>=|\^|~=)[ ]*(\d[\d.]*)/m,
  },
  go: { "go.mod": /^(go) (\d[\d.]*)/m },
  ruby: { ".ruby-version": /^()(?:ruby-)?(\d[\d.]*)/, ".tool-versions": /^()ruby +(\d[\d.]*)/m },
  php: { "composer.json": /"php": *"(>=|\^|~)? *(\d[\d.]*)/ },
  java: {
    "pom.xml": /<(java\.version|maven\.compiler\.(?:release|source))>(\d+)/,
    "build.gradle": GRADLE_JAVA,
    "build.gradle.kts": GRADLE_JAVA,
  },
  ".net": { "*.csproj": DOTNET, "Directory.Build.props": DOTNET },
  "spring boot": {
    "pom.xml": /()(?:spring-boot-starter-parent<\/artifactId>\s*<version>|<spring[.-]boot\.version>)(\d[\d.]*)/,
    "build.gradle": GRADLE_BOOT,
    "build.gradle.kts": GRADLE_BOOT,
  },
  django: { "requirements.txt": DJANGO, "pyproject.toml": DJANGO },
  rails: { "Gemfile.lock": /^() {4}rails \((\d[\d.]*)/m },
};

/** For these a minor version brings new features. For the others, a rule stays right within one major version. */
const COUNTS_MINOR = ["python", "go", "ruby", "php"];

const FORMATTER_FILES = [".editorconfig", ".prettierrc", ".prettierrc.json", "biome.json"];

function textsNamed(context: Context, names: readonly string[]): Source[] {
  return filesNamed(context, names).map((path) => context.place.workspace.read(path))
    .filter((file): file is TextFile => !failed(file));
}

function packageManagers(context: Context, family: string): Fact[] {
  const locks = filesNamed(context, Object.keys(LOCK_FILES))
    .map((file) => ({
      file,
      value: LOCK_FILES[basename(file)]!,
      words: `is ${LOCK_FILES[basename(file)]}'s lock file`,
    }));
  const declared = textsNamed(context, ["package.json"]).flatMap(({ path, text }) => {
    const value = /"packageManager": *"([a-z]+)@/.exec(text)?.[1];
    return value ? [{ file: path, value, words: `names ${value} as the package manager` }] : [];
  });
  return [...locks, ...declared].filter(({ value }) => PACKAGE_MANAGERS[family]!.includes(value));
}

function versions(context: Context, topic: string): Fact[] {
  const patterns = VERSION_FILES[topic];
  if (!patterns) {
    return dependenciesOf(context).filter(({ name }) => name === topic).map(({ file, version }) => {
      // Within one major version, a rule stays right. A range or a catalogue allows any.
      const major = /^[\^~]?(\d+)(?:\.[\w.*-]*)?$/.exec(version)?.[1];
      return { file, value: major ?? "0", isMinimum: major === undefined, words: `asks for ${topic} ${version}` };
    });
  }
  return textsNamed(context, Object.keys(patterns)).flatMap(({ path, text }) => {
    const [, least, version] = (patterns[basename(path)] ?? patterns[`*${extname(path)}`])!.exec(text) ?? [];
    if (version === undefined) return [];
    const value = version.split(".").filter(Boolean).slice(0, COUNTS_MINOR.includes(topic) ? 2 : 1).join(".");
    return [{
      file: path,
      value,
      isMinimum: Boolean(least),
      words: `asks for ${topic} ${version.replace(/\.$/, "")}${least ? " or later" : ""}`,
    }];
  });
}

/** Every indentation that a formatter is set to, for whichever files. Those that every project has are left out. */
function indentations(context: Context): Fact[] {
  return textsNamed(context, FORMATTER_FILES).flatMap(({ path, text }) =>
    (path.endsWith(".editorconfig") ? text.split(/^(?=\[)/m) : [text]).flatMap((part) => {
      if (/^\[.*(?:makefile|\.mk|\.md|ya?ml|json)/i.test(part) && !/^\[.*\b(?:[jt]sx?|py)\b/.test(part)) return [];
      const width = /(?:indent_size|tabWidth|indentWidth)\W+(\d)/.exec(part)?.[1];
      const usesTabs = /(?:indent_style|indentStyle)\W+tab|useTabs\W+true/.test(part);
      if (!usesTabs && !width && !/(?:indent_style|indentStyle)\W+space|useTabs\W+false/.test(part)) return [];
      const value = usesTabs ? "tabs" : width ? `${width} spaces` : "spaces";
      return [{ file: path, value, words: `sets ${value}` }];
    })
  );
}

function factsOn(context: Context, kind: string, topic: string): Fact[] {
  if (kind === "package manager") return packageManagers(context, topic);
  if (kind === "version") return versions(context, topic);
  if (kind === "indentation") return indentations(context);
  if (kind !== "test runner") return [];
  return dependenciesOf(context).filter(({ name }) => TEST_RUNNERS.includes(name))
    .map(({ name, file }) => ({ file, value: name, words: `depends on ${name}` }));
}

const factsIn = oncePer((context: Context) =>
  onceEach((key) => {
    const facts = factsOn(context, ...key.split("\0") as [string, string]);
    return facts.every(({ file }) => isInToolOrSample(context, file)) ? [] : facts;
  })
);

/** From all of the project, the outermost files first. */
export function factsAbout(context: Context, { kind, topic }: Pick<Claim, "kind" | "topic">): Fact[] {
  return kind === "order" ? [] : factsIn(context)(`${kind}\0${topic}`);
}

export function allows({ value, isMinimum }: Fact, claimed: string): boolean {
  const [ours, theirs] = [claimed, value].map((version) => version.split(".").map(Number)) as [number[], number[]];
  const isLater = (ours[0]! - theirs[0]! || (ours[1] ?? 0) - (theirs[1] ?? 0)) > 0;
  return !disagree(value, claimed) || (isMinimum === true && isLater);
}

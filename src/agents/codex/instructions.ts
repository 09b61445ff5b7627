import { dig, numberAt, stringAt, stringsAt } from "../../formats/values.ts";
import { type Budget, isLive, type Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import { KINDS } from "../../model/vocabulary.ts";
import { dirname, join } from "../../workspace/paths.ts";
import { shareBytes } from "../shared/budgets.ts";
import { type Config, configTextItem, layerSetting, positionOf, present } from "../shared/config.ts";
import { findFile, findFirstIn, findMiscased, findStrays } from "../shared/entry_files.ts";
import { dropAll } from "../shared/outcomes.ts";
import type { Scan } from "../shared/scan.ts";
import { type CodexSettings, evidenceFor } from "./layers.ts";
import { LIMIT_SETTING } from "./mod.ts";

const NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_PROJECT_BYTES = 32_768;
const BASE_FILE_KEY = "model_instructions_file";
const WRONG_NAME = { code: "wrong-name", instead: "AGENTS.md" } as const;

function itemsOfSetting(scan: Scan, config: Config | undefined, key: string): Item[] {
  const value = stringAt(config?.value, key);
  if (!config || !value?.trim()) return [];
  const evidence = evidenceFor(config.scope);
  const nativeKind = key === "developer_instructions" ? "developer instructions" : "base instructions";
  if (key !== BASE_FILE_KEY) return [configTextItem(scan, config, [key], value, { nativeKind, evidence })];
  const path = scan.pathFrom(value, dirname(config.path));
  return findFile(scan, path, { scope: config.scope, namedBy: config.path, nativeKind, evidence });
}

function warnIfBaseFileMissing(scan: Scan, config: Config): void {
  const path = scan.pathFrom(stringAt(config.value, BASE_FILE_KEY) ?? "", dirname(config.path));
  if (!["missing", "broken", "folder"].includes(scan.workspace.stat(path).type)) return;
  const message = `has a ${BASE_FILE_KEY} that leads to no file, so Codex does not start`;
  scan.warn({
    code: "invalid-config",
    path: config.path,
    ...positionOf(config, BASE_FILE_KEY),
    message,
    obscures: KINDS,
  });
}

/** The base prompt's replacement, then the developer message. Of each, only the strongest layer's is sent. */
export function configInstructions(scan: Scan, { layers, folders }: CodexSettings): Item[] {
  const baseFile = layerSetting(layers, BASE_FILE_KEY);
  if (baseFile) warnIfBaseFileMissing(scan, baseFile);
  return [BASE_FILE_KEY, "instructions", "developer_instructions"].flatMap((key) => {
    const replaced = key === "instructions" && baseFile !== undefined;
    const winner = replaced ? baseFile : layerSetting(layers, key);
    const detail = replaced ? `${BASE_FILE_KEY} takes its place` : "a stronger config layer sets it too";
    const hidden: Reason = { code: "hidden", detail, by: winner?.path };
    return [
      ...layers.map((config) => ({ config, refused: config === winner && !replaced ? undefined : hidden })),
      ...folders.filter(({ refused }) => refused),
    ].flatMap(({ config, refused }) => {
      const items = itemsOfSetting(scan, config, key);
      if (refused) dropAll(items, refused);
      return items;
    });
  });
}

export function memorySummary(scan: Scan, { merged }: CodexSettings): Item[] {
  const path = join(scan.configDir, "memories/memory_summary.md");
  const items = findFile(scan, path, { scope: "user", nativeKind: "auto memory" });
  if (dig(merged, "features", "memories") !== true) {
    dropAll(items, { code: "not-enabled", detail: "it needs features.memories = true" });
  }
  return items;
}

/** The user's file has no fallback names and no size limit. */
export function userFiles(scan: Scan): Item[] {
  return [
    ...findFirstIn(scan, scan.configDir, NAMES, { scope: "user", skipsBlank: true }),
    ...findMiscased(scan, scan.configDir, NAMES, { scope: "user" }),
    ...findStrays(scan, scan.configDir, { "instructions.md": WRONG_NAME }, { scope: "user" }),
  ];
}

function limitOf(scan: Scan, { merged, folders }: CodexSettings): Pick<Budget, "limit" | "onceTrusted"> {
  const { key } = LIMIT_SETTING, limit = numberAt(merged, key) ?? DEFAULT_PROJECT_BYTES;
  // A refusal that names no file is a trust prompt which has not been answered yet.
  const waiting = present(folders.map(({ config, refused }) => refused && !refused.by ? config : undefined));
  const onceTrusted = numberAt(layerSetting(waiting, key)?.value, key) ?? limit;
  return onceTrusted <= limit ? { limit } : scan.assumesApproval ? { limit: onceTrusted } : { limit, onceTrusted };
}

/** One file a folder, from the root down, all within one allowance of bytes. */
export function projectFiles(scan: Scan, settings: CodexSettings): Item[] {
  const { chain, merged, layers, trust } = settings;
  const fallbacks = stringsAt(merged, "project_doc_fallback_filenames").map((name) => name.trim()).filter(Boolean);
  const isPath = (name: string): boolean => name.includes("/") || (scan.os === "windows" && name.includes("\\"));
  const names = [...NAMES, ...fallbacks.filter((name) => !isPath(name))];
  const by = layerSetting(layers, "project_doc_fallback_filenames")?.path;
  const options = { kind: "instructions", scope: "project" } as const;

  const files = chain.flatMap((folder) => {
    const found = [...findFirstIn(scan, folder, names, options), ...findMiscased(scan, folder, NAMES, options)];
    if (found.some((item) => isLive(item) || item.reason.code === "blank")) return found;
    const reason: Reason = { code: "wrong-folder", detail: "Codex ignores a fallback name with a slash", by };
    return [
      ...found,
      ...[...new Set(fallbacks.filter(isPath))]
        .flatMap((name) => scan.passedOver({ ...options, path: scan.pathFrom(name, folder) }, reason)),
      // Beside a file that loads, this name is more likely a page that it points to.
      ...folder === chain[0] ? findStrays(scan, folder, { "CODEX.md": WRONG_NAME }, options) : [],
    ];
  });
  if (trust.refusesInstructions) dropAll(files, trust.refusesInstructions);
  shareBytes(scan, files.filter(isLive), { label: "project instructions", ...limitOf(scan, settings) });
  return files;
}

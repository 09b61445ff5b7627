import type { Severity } from "../../model/finding.ts";

export const SEVERITY_LABELS: Record<Severity, string> = { critical: "Critical", warning: "Warning", fyi: "FYI" };

import { UserError } from "../../model/user_error.ts";
import { ENTRY_APART_FORM, ENTRY_FORM, ENTRY_VERBATIM_FORM } from "./entry_form.ts";
import type { TwinForm } from "./form.ts";
import { RULE_FORM } from "./rule_form.ts";
import { SKILL_FORM } from "./skill_form.ts";
import { toolForm } from "./tool_form.ts";
import { TOOL_KINDS } from "./tools/spec.ts";

/** The kinds of twin, by their names in the record. */
const FORMS: Readonly<Record<string, TwinForm>> = {
  "entry": ENTRY_FORM,
  "entry-apart": ENTRY_APART_FORM,
  "entry-verbatim": ENTRY_VERBATIM_FORM,
  "rule": RULE_FORM,
  "skill": SKILL_FORM,
  ...Object.fromEntries(TOOL_KINDS.map((kind) => [kind, toolForm(kind)])),
};

export function formOf(kind: string): TwinForm {
  if (Object.hasOwn(FORMS, kind)) return FORMS[kind]!;
  throw new UserError(`this rulescope does not know twins of the kind "${kind}"; upgrade it`);
}

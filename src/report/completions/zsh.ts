import { type Candidates, commandWords, families, type Grammar, type Option, type Syntax } from "./grammar.ts";

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The `:message:action` end of an `_arguments` spec. */
function offer(candidates: Candidates): string {
  if (candidates === "folder") return ":folder:_files -/";
  if (candidates === "file") return ":file:_files";
  if (candidates === "text") return ":text: ";
  const words = candidates.words.join(" ");
  return `:value:${candidates.commas ? `_sequence compadd - ${words}` : `(${words})`}`;
}

function optionSpecs({ long, short, help, repeats, value }: Option): string[] {
  const rule = repeats ? "*" : short ? `(--${long} -${short})` : "";
  const names = [`--${long}${value ? "=" : ""}`, ...short ? [`-${short}`] : []];
  return names.map((name) => `${rule}${name}[${help.replace(/[\\[\]:]/g, "\\$&")}]${value ? offer(value) : ""}`);
}

function branch(name: string, call: string, values: readonly string[]): string {
  return `    ${quote(name)})\n      ${[call, ...values.map(quote)].join(" \\\n        ")}\n      ;;`;
}

function commandBranch({ name, options, operands }: Syntax): string {
  // Free text comes last. Its action matches nothing, as a blank one would hide the options.
  const operandSpecs = operands.map((operand, index) =>
    operand === "text" ? "*:text:false" : `${index + 1}:${offer(operand)}`
  );
  return branch(name, "_arguments -S", [...options.flatMap(optionSpecs), ...operandSpecs]);
}

export function zshScript(grammar: Grammar): string {
  const menu = (family?: string): string =>
    branch(family ?? "", "_rulescope_commands", commandWords(grammar, family).map((entry) => entry.join(":")));
  return `#compdef rulescope

_rulescope_commands() {
  local -a entries=("$@")
  _describe command entries
}

_rulescope() {
  local name=''
  if [[ $words[2] == -* ]]; then
    name=${grammar.fallback}
  else
    while ((CURRENT > 2)) && [[ -z $name || $name == (${families(grammar).join("|")}) ]]; do
      name="\${name:+$name }$words[2]"
      shift words
      ((CURRENT--))
    done
  fi
  case $name in
${[menu(), ...families(grammar).map(menu), ...grammar.commands.map(commandBranch)].join("\n")}
  esac
}

# The file is either autoloaded from fpath or sourced.
if [[ $funcstack[1] == _rulescope ]]; then
  _rulescope "$@"
else
  compdef _rulescope rulescope
fi
`;
}

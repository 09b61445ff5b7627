// Keeps to bash 3.2, which macOS ships, and needs no bash-completion package.
import { type Candidates, commandWords, families, type Grammar, spellings, type Syntax } from "./grammar.ts";

function offer(candidates: Candidates): string {
  if (typeof candidates === "string") return `kind='${candidates}'`;
  return `kind=${candidates.commas ? "commas" : "words"} words='${candidates.words.join(" ")}'`;
}

function cases({ name, options, operands }: Syntax): string[] {
  const flags = options.map(({ long }) => `--${long}`);
  return [
    `'${name}:flags') ${offer({ words: flags })} ;;`,
    ...options.flatMap((option) =>
      option.value ? `${spellings(option).map((flag) => `'${name}:${flag}'`).join("|")}) ${offer(option.value)} ;;` : []
    ),
    ...operands.map((operand, index) => `'${name}:${index}') ${offer(operand)} ;;`),
  ];
}

export function bashScript(grammar: Grammar): string {
  const wordsAfter = (family?: string): string[] => commandWords(grammar, family).map(([word]) => word);
  const table = [
    `:0) ${offer({ words: wordsAfter() })} ;;`,
    ...families(grammar).map((family) => `${family}:0) ${offer({ words: wordsAfter(family) })} ;;`),
    ...grammar.commands.flatMap(cases),
  ];
  return `# bash completion for rulescope

# Sets kind and words for COMMAND and a flag's value, an operand's index or "flags".
_rulescope_lookup() {
  kind='' words=''
  case "$1:$2" in
    ${table.join("\n    ")}
  esac
}

_rulescope() {
  local current=\${COMP_WORDS[COMP_CWORD]} command='' flag='' ended='' count=0 kind words word i
  for ((i = 1; i < COMP_CWORD; i++)); do
    word=\${COMP_WORDS[i]}
    if [[ -n $flag ]]; then
      # bash splits --flag=value into three words.
      [[ $word == = ]] || flag=''
    elif [[ $word == -- ]]; then
      ended=1
    elif [[ $word == -* && -z $ended ]]; then
      command=\${command:-${grammar.fallback}}
      _rulescope_lookup "$command" "$word"
      [[ -z $kind ]] || flag=$word
    else
      case $command in
        '') command=$word ;;
        ${families(grammar).join("|")}) command="$command $word" ;;
        *) count=$((count + 1)) ;;
      esac
    fi
  done

  if [[ -n $flag ]]; then
    [[ $current != = ]] || current=''
    _rulescope_lookup "$command" "$flag"
  elif [[ $current == -* && -z $ended ]]; then
    _rulescope_lookup "\${command:-${grammar.fallback}}" flags
    [[ -n $command ]] || words="$words --version"
  else
    _rulescope_lookup "$command" "$count"
  fi

  local how=(-W "$words")
  COMPREPLY=()
  case $kind in
    words) ;;
    commas) how+=(-P "\${current%"\${current##*,}"}") current=\${current##*,} ;;
    folder) how=(-d) ;;
    file) how=(-f) ;;
    *) return 0 ;;
  esac
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "\${how[@]}" -- "$current")
  if [[ $kind == folder || $kind == file ]]; then compopt -o filenames 2>/dev/null; fi
  return 0
}

# Without compopt, paths get their quotes and slashes only if every word is taken for one.
if type compopt >/dev/null 2>&1; then
  complete -F _rulescope rulescope
else
  complete -o filenames -F _rulescope rulescope
fi
`;
}

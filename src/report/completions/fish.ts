import {
  type Candidates,
  commandWords,
  families,
  type Grammar,
  type Option,
  spellings,
  type Syntax,
} from "./grammar.ts";

function quote(text: string): string {
  return `'${text.replace(/[\\']/g, "\\$&")}'`;
}

function offer(candidates: Candidates): string {
  if (candidates === "folder") return "-a '(__fish_complete_directories)'";
  if (candidates === "file") return "-F";
  if (candidates === "text") return "";
  const words = candidates.words.join(" ");
  return `-a ${quote(candidates.commas ? `(__rulescope_commas ${words})` : words)}`;
}

function rule(place: string, ...parts: string[]): string {
  return ["complete -c rulescope -n", quote(`__rulescope_at "${place}"`), ...parts.filter(Boolean)].join(" ");
}

function optionParts({ long, short, help, value }: Option): string[] {
  const argument = value ? [value === "file" ? "-r" : "-x", offer(value)] : [];
  return [`-l ${long}`, short ? `-s ${short}` : "", ...argument, `-d ${quote(help)}`];
}

function commandRules({ name, options, operands }: Syntax): string[] {
  return [
    ...options.map((option) => rule(`${name}:*`, ...optionParts(option))),
    ...operands.map((operand, index) => rule(`${name}:${index}`, offer(operand))),
  ];
}

export function fishScript(grammar: Grammar): string {
  const menu = (family?: string): string[] =>
    commandWords(grammar, family).map(([word, summary]) =>
      rule(`${family ?? ""}:0`, `-a ${word} -d ${quote(summary)}`)
    );
  const withValue = grammar.commands.flatMap(({ options }) => options.filter(({ value }) => value).flatMap(spellings));
  return `# fish completion for rulescope

# Whether COMMAND:INDEX, the command and the operand at the cursor, matches a pattern.
function __rulescope_at --argument-names pattern
    set -l name ''
    set -l count 0
    set -l is_value false
    set -l words (commandline -opc)
    set -e words[1]
    string match -q -- '-*' "$words$(commandline -ct)"; and set name ${grammar.fallback}
    for word in $words
        if $is_value
            set is_value false
        else if string match -q -- '-*' $word
            contains -- $word ${[...new Set(withValue)].join(" ")}; and set is_value true
        else if contains -- $name '' ${families(grammar).join(" ")}
            set name (string trim -- "$name $word")
        else
            set count (math $count + 1)
        end
    end
    $is_value; and set count value
    string match -q -- $pattern "$name:$count"
end

function __rulescope_commas
    set -l chosen (commandline -ct | string replace -r -- '^--[^=]*=' '' | string match -r -- '.*,')
    printf '%s\\n' "$chosen"$argv
end

complete -c rulescope -f
${[...menu(), ...families(grammar).flatMap(menu), ...grammar.commands.flatMap(commandRules)].join("\n")}
`;
}

#!/usr/bin/env bash
# Usage: smoke.sh ARCHIVE VERSION. Unpacks a release archive elsewhere and runs its executable with an empty PATH.
set -euo pipefail

archive=$1
version=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

case $archive in
  *.zip) unzip -q "$archive" -d "$scratch" && executable=$scratch/rulescope.exe ;;
  *) tar -xzf "$archive" -C "$scratch" && executable=$scratch/rulescope ;;
esac
cd "$scratch"
mkdir project home
echo "Indent with tabs." >project/CLAUDE.md
echo "Run the tests before each commit." >project/AGENTS.md

# expect TEXT ARGUMENT...: rulescope must succeed and print TEXT.
expect() {
  local output
  output=$(PATH="" "$executable" "${@:2}")
  echo "$output"
  [[ $output == *"$1"* ]] || { echo "smoke.sh: expected \"$1\"" >&2 && exit 1; }
}

expect "rulescope $version" --version
expect "1 only in claude-code, 1 only in codex" diff --a claude-code --b codex project --root project --home home

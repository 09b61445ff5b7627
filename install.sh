#!/bin/sh
# Installs a released rulescope on Linux or macOS.
#
#   RULESCOPE_VERSION      the version to install (default: the latest)
#   RULESCOPE_INSTALL_DIR  the folder to install into (default: ~/.local/bin)
#   RULESCOPE_BASE_URL     the address of a folder that holds SHA256SUMS and the archives
set -eu

# `deno task package` fills this in, in the copy that is published with a release.
repository=""

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

find_target() {
  platform="$(uname -s) $(uname -m)"
  case $platform in
    "Linux x86_64" | "Linux amd64") echo x86_64-unknown-linux-gnu ;;
    "Linux aarch64" | "Linux arm64") echo aarch64-unknown-linux-gnu ;;
    "Darwin x86_64") echo x86_64-apple-darwin ;;
    "Darwin arm64") echo aarch64-apple-darwin ;;
    MINGW* | MSYS* | CYGWIN*) fail "unsupported platform: $platform. On Windows, unpack the release's zip." ;;
    *) fail "unsupported platform: $platform. This script installs on Linux and macOS, x64 and arm64." ;;
  esac
}

find_base_url() {
  if [ -n "${RULESCOPE_BASE_URL:-}" ]; then
    printf '%s\n' "${RULESCOPE_BASE_URL%/}"
  elif [ -z "$repository" ]; then
    fail "this copy of the script names no release. Run 'deno task install' in a clone, or set RULESCOPE_BASE_URL."
  elif [ -n "$version" ]; then
    echo "https://github.com/$repository/releases/download/v$version"
  else
    echo "https://github.com/$repository/releases/latest/download"
  fi
}

# download NAME: fetches one of the release's files into $scratch.
download() {
  if has curl; then
    curl -fsSL -o "$scratch/$1" "$base_url/$1"
  elif has wget; then
    wget -q -O "$scratch/$1" "$base_url/$1"
  else
    fail "curl or wget is needed"
  fi
}

sha256_of() {
  if has sha256sum; then
    sha256sum <"$1" | cut -d ' ' -f 1
  elif has shasum; then
    shasum -a 256 <"$1" | cut -d ' ' -f 1
  else
    fail "sha256sum or shasum is needed to check the download"
  fi
}

# Sets $archive and $expected from SHA256SUMS, which also tells the version when none was asked for.
find_archive() {
  while read -r expected archive; do
    case $archive in
      */*) ;;
      "rulescope-$version-$target.tar.gz") return ;;
      rulescope-*-"$target.tar.gz") [ -n "$version" ] || return 0 ;;
    esac
  done <"$scratch/SHA256SUMS"
  fail "$base_url has no archive of rulescope${version:+ $version} for $target"
}

# Unpacks beside the destination and renames, so that a failure leaves an earlier install as it was.
install_archive() {
  { mkdir -p "$folder" && stage=$(mktemp -d "$folder/.rulescope-XXXXXX"); } || fail "cannot write to $folder"
  [ ! -d "$folder/rulescope" ] || fail "$folder/rulescope is a folder"
  tar -xzf "$scratch/$archive" -C "$stage" rulescope || fail "cannot unpack rulescope from $archive"
  chmod 755 "$stage/rulescope"
  installed=$("$stage/rulescope" --version) || fail "the executable does not run here (on Linux it needs glibc)"
  mv -f "$stage/rulescope" "$folder/rulescope"
}

main() {
  [ $# -eq 0 ] || fail "takes no arguments. Set RULESCOPE_VERSION, RULESCOPE_INSTALL_DIR or RULESCOPE_BASE_URL."
  version=${RULESCOPE_VERSION:-}
  version=${version#v}
  folder=${RULESCOPE_INSTALL_DIR:-$HOME/.local/bin}
  target=$(find_target)
  base_url=$(find_base_url)

  stage=""
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch" ${stage:+"$stage"}' EXIT
  trap 'exit 1' HUP INT TERM

  download SHA256SUMS || fail "found no release at $base_url (cannot download SHA256SUMS)"
  find_archive
  download "$archive" || fail "cannot download $base_url/$archive"
  actual=$(sha256_of "$scratch/$archive")
  [ "$actual" = "$expected" ] || fail "checksum mismatch for $archive: expected $expected, got $actual"
  install_archive

  printf 'Installed %s as %s\n' "$installed" "$folder/rulescope"
  case :$PATH: in
    *:"$folder":*) ;;
    *) printf 'Add %s to your PATH.\n' "$folder" ;;
  esac
}

# Last, so that a download that was cut short runs nothing.
main "$@"

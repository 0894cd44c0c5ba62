#!/usr/bin/env bash
# Installs the missing Debian packages of the named groups in packages.txt.
# usage: scripts/setup.sh [build] [test] [lint] [bench]      (default: build)
set -euo pipefail
list="$(dirname "${BASH_SOURCE[0]}")/packages.txt"

wanted=()
for group in "${@:-build}"; do
  if ! grep -qxF "[$group]" "$list"; then
    echo "setup.sh: no group '$group' in $list" >&2
    exit 2
  fi
  mapfile -t -O "${#wanted[@]}" wanted < <(awk -v group="[$group]" '/^\[/ { on = $0 == group; next } on && /^[a-z]/' "$list")
done

if ! command -v dpkg-query >/dev/null; then
  echo "setup.sh: this is not Debian; going on as if you had installed the equivalents of: ${wanted[*]}" >&2
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

echo "Installing ${missing[*]}" >&2
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2

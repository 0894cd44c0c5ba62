#!/usr/bin/env bash
# Packs a build as a .deb, checks its dependencies, and runs the pipeline from its contents. It installs nothing.
# usage: deb.sh BUILD_FOLDER
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cpack --config "$1/CPackConfig.cmake" -B "$scratch/package"
deb=$(echo "$scratch"/package/groundwork_*.deb)
dpkg-deb --extract "$deb" "$scratch/root"

# Every library that the commands load, or that the CMake package links, must come with it on a bare system.
apt-get install --simulate --no-install-recommends -o Dir::State::status=/dev/null "$deb" |
  awk '$1 == "Inst" {print $2}' >"$scratch/brought"
{
  ldd "$scratch"/root/usr/bin/* "$1"/lib/open3d/libgroundwork_open3d_plugin.so | awk '$2 == "=>" {print $3}'
  grep -oE '/[^";]+\.so[.0-9a-z]*' "$scratch/root/usr/lib/cmake/Groundwork/GroundworkConfig.cmake"
} | sort -u | while read -r library; do
  owner=$(dpkg-query --search "*/$(basename "$library")" | cut -d: -f1)
  grep -qxF "$owner" "$scratch/brought" || { echo "FAILED: nothing brings $library ($owner)" >&2 && exit 1; }
done

"$(dirname "${BASH_SOURCE[0]}")/pipeline.sh" "$scratch" -DCMAKE_PREFIX_PATH="$scratch/root/usr"

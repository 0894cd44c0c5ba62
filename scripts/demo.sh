#!/usr/bin/env bash
# Installs what is missing, builds, and generates collision for SCENE, or for our own sample.
# usage: scripts/demo.sh [SCENE [FLAG...]]      (the flags go to gscollide generate)
set -euo pipefail
root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
build="$root/build"

"$root/scripts/setup.sh" build
# scripts/test.sh turns the tests on; a build that has them keeps them.
[[ -f $build/build.ninja ]] || cmake -S "$root" -B "$build" -G Ninja -DGROUNDWORK_TESTS=OFF >&2
cmake --build "$build" -j "$(nproc)" --target tools/all make-sample-scene >&2

if (($# > 0)); then
  exec "$build/bin/gscollide" generate "$@"
fi
scene="$build/demo/Rooms.ply"
"$build/bin/make-sample-scene" "$scene"
"$build/bin/gscollide" generate "$scene"
"$build/bin/gscollide" preview "$scene" -o "$build/demo/Rooms.png"

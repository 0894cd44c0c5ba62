#!/usr/bin/env bash
# Installs what is missing, builds gscollide, and makes collision and a picture of it for SCENE, or for our own sample.
# Both go into build/demo/, so the scene's folder may be read-only.
# usage: scripts/demo.sh [SCENE [FLAG...]]      (the flags go to gscollide generate)
set -euo pipefail
scripts=$(dirname "${BASH_SOURCE[0]}")
if [[ ${1:-} == -* ]]; then
  echo "usage: scripts/demo.sh [SCENE [FLAG...]]" >&2
  exit 2
elif [[ $# -gt 0 && ! -e $1 ]]; then
  echo "demo.sh: $1 does not exist" >&2
  exit 3
fi
build=$(realpath -m --relative-base=. "$scripts/../build")
gscollide=$build/bin/gscollide
scene=${1:-$build/demo/Rooms.ply}
name=$(basename "$scene")
mesh=$build/demo/${name%%.*}.collision.ply
picture=$build/demo/${name%%.*}.png
flags=()
for ((i = 2; i <= $#; ++i)); do
  case ${!i} in
    -o | --output) mesh=${*:++i:1} ;;
    *) flags+=("${!i}") ;;
  esac
done

"$scripts/setup.sh" build
"$scripts/setup.sh" web || echo "demo.sh: going on without the pages of view and publish" >&2
"$scripts/build.sh" gscollide make-sample-scene >&2
mkdir -p "$build/demo"
(($# > 0)) || "$build/bin/make-sample-scene" "$scene"
"$gscollide" generate "$scene" -o "$mesh" "${flags[@]}"
"$gscollide" preview "$scene" "$mesh" -o "$picture" >/dev/null

printf '\nThe demo wrote:\n  %s, the collision mesh\n  %s, a picture of it beside the splats\n' "$mesh" "$picture"
printf '\nTo try next:\n'
printf '  %q view %q %q   # walk through it in your browser\n' "$gscollide" "$scene" "$mesh"
printf '  %q check %q %q   # measure the mesh against the splats\n' "$gscollide" "$scene" "$mesh"
printf '  %q walk %q   # send a character along 1,000 routes\n' "$gscollide" "$mesh"
printf '  %q clip %q --engine godot   # convert it for an engine\n' "$gscollide" "$mesh"
(($# > 0)) || printf '  %q YOUR_SCAN   # do the same for a scan of your own\n' "$scripts/demo.sh"

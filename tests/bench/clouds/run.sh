#!/usr/bin/env bash
# gscollide generate on points of the flat's collision, with 5 mm of noise.
# The target for five million: within 1.5 cm, with no floor holes, in under 20 s and 2 GB.
set -euo pipefail
scenes=$GROUNDWORK_SHARED/data/scenes
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build/bin/gscollide generate "$scenes/flat.sog" -o "$scratch/true.ply" -q >/dev/null
for case in 5000000:ply 5000000:xyz 500000:ply; do
  cloud=$scratch/cloud.${case#*:}
  build/bin/bench_clouds sample "$scratch/true.ply" "${case%:*}" 0.005 "$cloud"
  /usr/bin/time -f '%e %U %S %M' -o "$scratch/time" \
    build/bin/gscollide generate "$cloud" -o "$scratch/made.ply" -q >/dev/null
  awk -v name="${case%:*} points as .${case#*:}" \
    '{ printf "%s: %.1f s, %.1f s of CPU, %d MB\n", name, $1, $2 + $3, $4 / 1024 }' "$scratch/time"
  build/bin/bench_clouds compare "$scratch/true.ply" "$scratch/made.ply"
  echo "  against the splats: $("$GROUNDWORK_SHARED/tools/score-collision" "$scenes/flat.sightlines.npy" "$scratch/made.ply")"
done

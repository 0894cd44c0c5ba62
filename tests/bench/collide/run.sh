#!/usr/bin/env bash
# gscollide generate on the real scans: how many work at the first try, and its speed, memory and walkability.
set -euo pipefail
scenes=$GROUNDWORK_SHARED/data/scenes
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$GROUNDWORK_SHARED/tools/score-corpus" "$GROUNDWORK_SHARED/data/corpus/corpus.json" build/bin/gscollide

floor=$(build/bin/decode-floor "$scenes/flat.sog")
echo "decode floor: $floor s"
build/bin/bench_collide "$scenes/flat.sog"

for scan in flat.sog:1 garden.spz:1 yard.spz:3.465; do
  file=${scan%:*} mesh=$scratch/${scan%%.*}.ply
  for _ in 1 2 3; do
    /usr/bin/time -f '%e %M' -a -o "$mesh.times" \
      build/bin/gscollide generate "$scenes/$file" --metres-per-unit "${scan#*:}" -o "$mesh" --force -q --json >"$mesh.json"
  done
  sort -n "$mesh.times" | awk -v file="$file" -v floor="$floor" \
    'NR == 1 { printf "%s: %.2f s, %.1f decode floors, %d MB\n", file, $1, $1 / floor, $2 / 1024 }'
  echo "  stages $(jq -c .seconds "$mesh.json")"
  echo "  walk   $(build/bin/gscollide walk "$mesh" --routes 1000 -q --json | jq -c '{routes, fell, stuck, walkable_m2}')"
done

#!/usr/bin/env bash
# gscollide generate on copies of flat.sog, side by side and in one place; and the three scans, in shards.
# LARGE_COPIES=68 adds a district of 100 million splats, which takes 11 GB of disk.
set -euo pipefail
scenes=$GROUNDWORK_SHARED/data/scenes
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

score() { echo "  score  $("$GROUNDWORK_SHARED/tools/score-collision" "$scenes/$1.sightlines.npy" "$2")"; }

# measure COPIES PITCH MEMORY
measure() {
  build/bin/bench_large "$scenes/flat.sog" "$1" "$2" "$scratch/scene.ply"
  /usr/bin/time -f '%e %U %S %M' -o "$scratch/time" \
    build/bin/gscollide generate "$scratch/scene.ply" --max-memory "$3" -o "$scratch/mesh.ply" -q --json >"$scratch/json"
  awk -v name="$1 copies, $2 m apart, in $3" \
    '{ printf "%s: %.1f s, %.1f s of CPU, %d MB\n", name, $1, $2 + $3, $4 / 1024 }' "$scratch/time"
  echo "  $(jq -c '{splats, triangles, blocks, seconds}' "$scratch/json")"
  score flat "$scratch/mesh.ply"
}

measure 1 60 3G
measure 10 60 3G
measure 8 0 1G
[[ -z ${LARGE_COPIES:-} ]] || measure "$LARGE_COPIES" 60 8G

for scan in flat.sog:1 garden.spz:1 yard.spz:3.465; do
  generate=(build/bin/gscollide generate "$scenes/${scan%:*}" --metres-per-unit "${scan#*:}" -o "$scratch/mesh.ply" -q --json)
  for shard in 1 2 3 4; do "${generate[@]}" --shard "$shard/4" >/dev/null; done
  echo "${scan%:*} in shards: $("${generate[@]}" --merge | jq -c '{triangles, blocks}')"
  score "${scan%%.*}" "$scratch/mesh.ply"
  echo "  walk   $(build/bin/gscollide walk "$scratch/mesh.ply" --routes 1000 -q --json | jq -c '{routes, fell, stuck, walkable_m2}')"
done

#!/usr/bin/env bash
# tileworld on the shared tile sets. If TILES_PEER names another solver, it is run side by side as
# `$TILES_PEER SET.xml SIDE SEEDS`, and must print how many seeds it solved and the CPU seconds that those took.
set -euo pipefail
data="$GROUNDWORK_SHARED/data/tiles"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
mkdir "$work/2d" "$work/3d"
for source in "$data"/wfc/*.xml "$data"/tiled/*.tsx "$data"/voxel/*; do
  name="$(basename "$source")"
  folder=2d
  [[ ! -d $source ]] || folder=3d
  build/bin/tileworld import "$source" -o "$work/$folder/${name%.*}.json" >/dev/null
done
echo "Decode floor: $(build/bin/decode-floor "$(find "$GROUNDWORK_SHARED/data/scenes" -name flat.sog | head -1)") s"

for mode in seeds speed scale frequencies; do
  echo "-- $mode"
  build/bin/bench_tiles "$mode" "$work"/[23]d/*.json
done

echo "-- the whole command at 1024 x 1024, writing .json: seconds on the clock, in user code and in the kernel"
TIMEFORMAT='%R %U %S'
for set in "$work"/2d/*.json; do
  printf '%-9s ' "$(basename "$set" .json)"
  { time build/bin/tileworld generate "$set" --size 1024x1024 -o "$work/world.json" >/dev/null; } 2>&1
done

echo "-- check-tiles"
for xml in "$data"/wfc/*.xml; do
  build/bin/tileworld generate "$work/2d/$(basename "$xml" .xml).json" --size 256x256 -o "$work/world.png" >/dev/null
  "$GROUNDWORK_SHARED/tools/check-tiles" "$xml" "$work/world.png"
done
for folder in "$data"/voxel/*; do
  build/bin/tileworld generate "$work/3d/$(basename "$folder").json" --size 32x32x8 -o "$work/world.vox" >/dev/null
  "$GROUNDWORK_SHARED/tools/check-tiles" "$folder" "$work/world.vox"
done

[[ -n ${TILES_PEER:-} ]] || exit 0
echo "-- the peer at 64 x 64"
for xml in "$data"/wfc/*.xml; do
  ours="$(build/bin/bench_tiles scale "$work/2d/$(basename "$xml" .xml).json")"
  echo "$("$TILES_PEER" "$xml" 64 10) $ours"
done | awk '$1 == 0 { printf "%-9s the peer solved none of 10\n", $3; next }
            { peer = 4096 * $1 / $2; sum += log($5 / peer); n++
              printf "%-9s the peer solved %d of 10 at %.0f cells/s; ours %.0f, %.0f times\n", $3, $1, peer, $5, $5 / peer }
            END { if (n) printf "Geometric mean: %.0f times\n", exp(sum / n) }'

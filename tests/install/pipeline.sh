#!/usr/bin/env bash
# Builds a copy of samples/pipeline with Ninja, and checks what each change rebuilds.
# usage: pipeline.sh EMPTY_FOLDER CMAKE_FLAG...
set -euo pipefail
cp -r "$(dirname "${BASH_SOURCE[0]}")/../../samples/pipeline" "$1/my game"
cd "$1"
assets="my game/assets"
rm -f "$assets"/*.baked
cmake -S "my game" -B build -G Ninja "${@:2}" >configure.log

# expect WHAT ACTUAL EXPECTED
expect() {
  [[ $2 == "$3" ]] || { echo "FAILED: $1: expected '$3', not '$2'" >&2 && exit 1; }
}
# The asset steps that a build runs, by name.
steps() {
  cmake --build build -j "$(nproc)" >build.log 2>&1 || cat build.log
  sed -nE 's/^\[.*\] (gscollide|lci-pack|lodchain|tileworld) [a-z]+: //p; /^FAILED/p' build.log | sort | paste -sd ' '
}
play() { build/game build/out "$assets/coast.json" | paste -sd ' '; }

expect "the first build" "$(steps)" "coast_bake ramp_lods ramp_shapes yard_chunks yard_collision"
expect "the game" "$(play)" "9 chunks 300 kg baked tiles"
expect "heavy libraries in the game" "$(ldd build/game | grep -ciE 'openvdb|embree|assimp|bullet')" 0
expect "a second build" "$(steps) $(tail -n 1 build.log)" " ninja: no work to do."

sed -i s/600/200/ "$assets/Ramp.body.json"
expect "a check of stale shapes" "$(cmake --build build --target ramp_shapes_check | grep -c '^Stale: ')" 1
expect "a changed body file" "$(steps)" ramp_shapes
expect "the game" "$(play)" "9 chunks 100 kg baked tiles"
sed -i 's/0\.4/0.6/' "$assets/Yard.edits.json"
expect "a file that only the depfile names" "$(steps)" "yard_chunks yard_collision"
touch "$assets/Yard.edits.json"
expect "a new date on the same content" "$(steps)" yard_collision
sed -i 's/ 0\.5 / 1 /' "$assets/Ramp.obj"
expect "a changed model" "$(steps)" "ramp_lods ramp_shapes"
sed -i 's/"rotate": true/"rotate": false/' "$assets/coast.json"
expect "a changed tile set" "$(steps)" coast_bake
mv "$assets/Ramp.body.json" body.json
expect "a removed body file" "$(steps)" ramp_shapes
mv body.json "$assets/Ramp.body.json"
expect "a new body file" "$(steps)" ramp_shapes
expect "a last build" "$(steps) $(tail -n 1 build.log)" " ninja: no work to do."
echo "The pipeline rebuilds just what it should"

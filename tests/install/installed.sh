#!/usr/bin/env bash
# Installs a build into a temporary folder, moves that, and uses it.
# usage: installed.sh BUILD_FOLDER
set -euo pipefail
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/prefix"
cd "$scratch"

test -s prefix/share/groundwork/schemas/physics.schema.json
[[ ! -d $build/share/groundwork/web ]] || diff -r "$build/share/groundwork/web" prefix/share/groundwork/web
for command in gscollide lci-pack lodchain tileworld; do
  grep -q -F '\-\-depfile' "prefix/share/man/man1/$command.1"
  test -s "prefix/share/zsh/vendor-completions/_$command" -a -s "prefix/share/fish/vendor_completions.d/$command.fish"
done
# shellcheck source=/dev/null
source prefix/share/bash-completion/completions/lci-pack
COMP_WORDS=(lci-pack split --max-ch) COMP_CWORD=2
_lci_pack
[[ ${COMPREPLY[*]} == --max-chunk-triangles ]]

# The moved command finds Open3D, though it does not link it.
"$build/bin/make-sample-scene" Rooms.pcd
prefix/bin/gscollide info Rooms.pcd

# The installed package has every released target, and a program needs no more than its public headers.
mkdir whole
cat >whole/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(Whole LANGUAGES CXX)
find_package(Groundwork 0.1 REQUIRED)
include(${TESTS}/compatibility/0.1.0-interface/targets.cmake)
add_executable(example ${EXAMPLE})
target_link_libraries(example PRIVATE Groundwork::jobs)
END
cmake -S whole -B whole/build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" -DTESTS="$here/.." \
  -DEXAMPLE="$build/tests/jobs/manual_example.cpp" >/dev/null
cmake --build whole/build

# Components bring what they need and no more, both from an installed copy and from the source.
mkdir light
cat >light/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(Light LANGUAGES CXX)
if(SOURCE)
  set(GROUNDWORK_COMPONENTS chunks tiles lci-pack tileworld)
  add_subdirectory(${SOURCE} groundwork)
else()
  find_package(Groundwork 0.1 REQUIRED COMPONENTS chunks tiles jobs_lci_pack jobs_tileworld OPTIONAL_COMPONENTS nonsense)
endif()
if(NOT TARGET Groundwork::chunks OR NOT TARGET Groundwork::mesh OR TARGET Groundwork::collide OR Groundwork_nonsense_FOUND)
  message(FATAL_ERROR "wrong targets")
endif()
END
cmake -S light -B light/installed -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
cmake -S light -B light/source -G Ninja -DSOURCE="$here/../.." >/dev/null
if grep -E '^[^/]*=.*(lib(openvdb|embree|assimp|Bullet)|Open3D)' light/*/CMakeCache.txt; then exit 1; fi

"$here/pipeline.sh" "$scratch" -DCMAKE_PREFIX_PATH="$scratch/prefix"

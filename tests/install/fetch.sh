#!/usr/bin/env bash
# Builds the pipeline with the last commit of this checkout, which FetchContent clones from a file:// URL.
# usage: fetch.sh
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The compiler runs in a build/ inside the clone, so that ccache sees the paths of an ordinary build and has it all.
cat >"$scratch/launcher" <<'END'
#!/usr/bin/env bash
clone=$PWD/_deps/groundwork-src
if [[ ${*: -1} != "$clone"/* ]]; then exec "$@"; fi
words=("${@/#_deps/$PWD/_deps}")
mkdir -p "$clone/build" && cd "$clone/build" && CCACHE_BASEDIR=$clone ccache "${words[@]}" || exit
for word in "${words[@]}"; do
  if [[ $word == *.o.d ]]; then sed -i "s| \.\./| $clone/|g" "$word"; fi
done
END
chmod +x "$scratch/launcher"

"$root/tests/install/pipeline.sh" "$scratch" -DGROUNDWORK_GIT="file://$root" -DGROUNDWORK_TAG="$(git -C "$root" rev-parse HEAD)" \
  -DCMAKE_BUILD_TYPE=Release -DGROUNDWORK_WERROR=ON -DCMAKE_CXX_COMPILER_LAUNCHER="$scratch/launcher"

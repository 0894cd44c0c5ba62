#!/usr/bin/env bash
# lodchain beside gltfpack, on the real models.
set -euo pipefail
exec /usr/bin/python3 tests/bench/lod/compare.py "$GROUNDWORK_SHARED"

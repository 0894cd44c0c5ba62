#!/usr/bin/env bash
# gscollide shapes beside V-HACD on the real models, and on the real scans.
set -euo pipefail
exec /usr/bin/python3 -B tests/bench/shapes/compare.py "$GROUNDWORK_SHARED"

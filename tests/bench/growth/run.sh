#!/usr/bin/env bash
# CPU time for awkward inputs, each at two sizes that differ tenfold.
set -euo pipefail
exec /usr/bin/python3 tests/bench/growth/growth.py

#!/usr/bin/env bash
# Times build, snapshot and audit beside DuckDB and Polars, on each shape of input: race.sh [HARNESS]
# HARNESS is the folder of race.py, which makes the inputs and holds the peers' queries. Needs micromamba on PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
harness=${1:-$root/../shared/race}
peers=${XDG_CACHE_HOME:-$HOME/.cache}/zipperlab-peers

[[ -x $peers/bin/python ]] ||
  micromamba create --yes --quiet --prefix "$peers" --override-channels --channel conda-forge \
    python=3.12 python-duckdb polars numpy

status=0
race() {
  echo "== ${*:-the default input}"
  "$peers/bin/python" -B "$harness/race.py" "$root/build/bin/zipperlab-cli" "$@" || status=1
}
race
race --shape text-keys --at-least build=2,snapshot=2,audit=2
race --days 1000 --keys 100000 --at-least build=2,snapshot=2,audit=2
race --shape wide --at-least build=2,snapshot=2,audit=2 --runs 1
exit $status

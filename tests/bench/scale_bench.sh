#!/usr/bin/env bash
# Times the commands and the window on made-up data: scale_bench.sh FOLDER IDS...
# Each size has five changes an id over 100 days. The window needs a display, or QT_QPA_PLATFORM=offscreen.
set -euo pipefail
bin=$(cd "$(dirname "$0")/../../build/bin" && pwd)
folder=$1
shift

timed() { /usr/bin/time -f "$1: %e s, %M KB" "${@:2}" 2>&1 >/dev/null | tail -n 1; }

for ids in "$@"; do
  data=$folder/$ids
  source=(--dimension "$data/dimension.csv" --changes "$data/binlog.csv")
  "$bin/zipperlab-cli" generate --ids "$ids" --days 100 --change-rate 5 -o "$data" 2>/dev/null
  echo "$ids ids, $(du -sm "$data" | cut -f 1) MB"
  timed build "$bin/zipperlab-cli" build "${source[@]}"
  timed "every job" "$bin/zipperlab-cli" query "SELECT 1" "${source[@]}"
  "$bin/zipperlab-cli" build "${source[@]}" -o "$data/table.csv" 2>/dev/null
  timed snapshot "$bin/zipperlab-cli" snapshot --table "$data/table.csv"
  timed audit "$bin/zipperlab-cli" audit --table "$data/table.csv"
  rm "$data/table.csv"
  "$bin/window_bench" --brief "$data" || true
  rm -r "$data"
done

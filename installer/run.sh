#!/usr/bin/env bash
# Installs, builds and opens the sample. With no display, it tells the sample's story in the terminal instead.
set -euo pipefail
cd "$(dirname "$0")/.."

installer/build.sh

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
  exec build/bin/zipperlab --sample users
fi

cli=build/bin/zipperlab-cli
sample=resources/samples/users
source=(--dimension "$sample/dimension.csv" --changes "$sample/binlog.csv")
out=$PWD/build/sample
mkdir -p "$out"

printf '\nThere is no display, so here is the sample in the terminal. First, the close-out of July 1:\n\n'
$cli simulate "${source[@]}" --trace -o "$out/table.csv" | sed -n '/^Close-out for July/,/^Daily/{/^Daily/!p}'

printf '\nThe log of June 28 was incomplete. With the corrected log, the table is rewound and every later job runs again:\n\n'
$cli rerun --table "$out/table.csv" "${source[@]}" --corrected "$sample/corrected.csv" --from 2019-06-28 --trace \
  -o "$out/corrected-table.csv" | sed -n '/^Rewind/,/^Rerun of 2019-06-29/{/^       /!p}'
printf '… and so on, through both close-outs.\n\nThe corrected snapshot:\n\n'
$cli snapshot --table "$out/corrected-table.csv" -o "$out/snapshot.csv"
cat "$out/snapshot.csv"

build/bin/zipperlab --sample users --at 2019-07-01 --screenshot "$out/window.png"
printf '\nThe snapshot is %s\nA picture of the window is %s\n' "$out/snapshot.csv" "$out/window.png"

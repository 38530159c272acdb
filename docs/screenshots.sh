#!/usr/bin/env bash
# Draws the pictures in docs/images again, from the built program.
set -euo pipefail
cd "$(dirname "$0")/.."

shoot() { build/bin/zipperlab --screenshot "docs/images/$1.png" "${@:2}"; }
shoot close-out --sample users --at 2019-07-01
shoot as-of --sample users --as-of 2019-06-27 --at 2019-08-02
shoot import --import --dimension resources/samples/users/dimension.csv --changes resources/samples/users/binlog.csv
shoot lesson --lesson 1
shoot lesson-zh --lesson 5 --language zh_CN
shoot model --model
shoot findings --sample broken
shoot corrected-log --sample rerun --theme dark

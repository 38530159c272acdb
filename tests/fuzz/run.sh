#!/usr/bin/env bash
# Fuzzes parsers under ASan and UBSan: run.sh SECONDS PARSER... Each starts from its folder in tests/fuzz/seeds.
set -euo pipefail
cd "$(dirname "$0")/../.."

installer/packages.sh build test fuzz
cmake --preset fuzz >/dev/null
cmake --build build/fuzz --target fuzz
seconds=$1
shift
for parser in "$@"; do
  mkdir -p "build/fuzz/corpus/$parser"
  ZIPPERLAB_FUZZ=$parser build/fuzz/bin/fuzz -max_total_time="$seconds" -max_len=16384 -timeout=20 -rss_limit_mb=3072 \
    -artifact_prefix="build/fuzz/$parser-" "build/fuzz/corpus/$parser" "tests/fuzz/seeds/$parser"
done

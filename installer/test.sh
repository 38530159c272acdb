#!/usr/bin/env bash
# Installs, builds and runs every test. It needs no display. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

installer/build.sh --tests "$@"
ctest --preset release --parallel "$(nproc)"

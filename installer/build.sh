#!/usr/bin/env bash
# Installs what is missing and leaves release binaries in build/bin. With --tests it builds the tests too.
# Any other arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

tests=OFF
groups=(build)
if [[ ${1:-} == --tests ]]; then
  tests=ON
  groups+=(test)
  shift
fi

installer/packages.sh "${groups[@]}"
installer/arrow.sh
cmake --preset release --log-level=WARNING -DZIPPERLAB_TESTS=$tests "$@"
cmake --build --preset release --parallel "$(nproc)"

#!/usr/bin/env bash
# Builds a .deb, and an archive that carries Qt, into build/packages.
set -euo pipefail
cd "$(dirname "$0")/.."

umask 022
installer/packages.sh package
installer/build.sh "$@"
rm -rf build/packages
cpack --config build/CPackConfig.cmake -G 'DEB;TGZ'
rm -r build/packages/_CPack_Packages
ls -sh build/packages

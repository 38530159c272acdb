#!/usr/bin/env bash
# Installs the Debian packages that are missing from the named groups: build, test, fuzz, lint, package.
set -euo pipefail

declare -A groups=(
  [build]="g++ cmake ninja-build pkgconf qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libabsl-dev libcli11-dev
           libfmt-dev libhwy-dev libsimdjson-dev libsqlite3-dev libtbb-dev libxxhash-dev libxlsxwriter-dev libminizip-dev
           zlib1g-dev libzstd-dev libjemalloc-dev qt6-charts-dev libqt6opengl6-dev qt6-l10n-tools qt6-translations-l10n
           fonts-dejavu-core fonts-open-sans fonts-wqy-microhei tzdata"
  [test]="libgtest-dev libgmock-dev gettext"
  [fuzz]="clang-19 libclang-rt-19-dev"
  [package]="dpkg-dev file qt6-wayland"
  [lint]="clang-format-19 clang-tidy-19 shellcheck flake8 git python3"
)

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian, so nothing is installed. docs/development.md lists what the build needs." >&2
  exit 0
fi

missing=()
for group in "$@"; do
  for package in ${groups[$group]}; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
done
((${#missing[@]})) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"

#!/usr/bin/env bash
# Fetches Apache Arrow, which Debian 12 lacks, from conda-forge into build/arrow. Without it, only Parquet and ORC are
# left out.
set -euo pipefail
cd "$(dirname "$0")/.."

prefix=$PWD/build/arrow
[[ ! -e $prefix/lib/libparquet.so ]] || exit 0

for conda in micromamba mamba conda; do
  command -v $conda >/dev/null || continue
  echo "Fetching Apache Arrow with $conda"
  $conda create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    'libarrow=25.*=*cpu' 'libparquet=25'
  exit
done
echo "Parquet and ORC are left out. To have them, put micromamba, mamba or conda on PATH and run this again." >&2

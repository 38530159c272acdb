#!/usr/bin/env bash
# Copies the libraries that the plug-in loads from a conda prefix, with their licences:
# bundle-arrow.sh PREFIX PLUGIN CONDA_PREFIX
set -euo pipefail
umask 022
private=$1/lib/zipperlab
licences=$1/share/doc/zipperlab/licences
conda=$(realpath "$3")

field() { sed -n "s/^ *\"$1\": \"\\(.*\\)\",\\?\$/\\1/p" "$2" | head -n 1; }

ldd "$2" | sed -n 's/^\s*\(\S*\) => \(.*\) (0x.*/\1 \2/p' | while read -r name path; do
  # Those that the build keeps beside the plug-in replace the system's. The rest are for Arrow alone.
  folder=$private/arrow
  if [[ -e $(dirname "$2")/$name ]]; then
    folder=$private/common
    path=$conda/lib/$name
  fi
  path=$(realpath "$path")
  [[ $path == "$conda"/* ]] || continue
  install -D -m 644 "$path" "$folder/$name"
  strip --strip-unneeded "$folder/$name"

  for record in $(grep -lsF "\"${path#"$conda"/}\"" "$conda"/conda-meta/*.json || true); do
    package=$(basename "$record" .json)
    texts=$(field extracted_package_dir "$record")/info/licenses
    mkdir -p "$licences"
    {
      echo "$package, from conda-forge, which also has its recipe and source. Licence: $(field license "$record")"
      [[ ! -d $texts ]] || find "$texts" -type f -exec cat {} +
    } | gzip -9n >"$licences/${package%-*}.gz"
  done
done

#!/usr/bin/env bash
# Installs the man pages and completions, which the programs write, and the changelogs:
# help-files.sh PREFIX BIN NEWS DEBIAN_CHANGELOG
set -euo pipefail
umask 022
share=$1/share

mkdir -p "$share/man/man1" "$share/bash-completion/completions" "$share/doc/zipperlab"
for program in zipperlab zipperlab-cli; do
  "$2/$program" --man-page | gzip -9n >"$share/man/man1/$program.1.gz"
  "$2/$program" --bash-completion >"$share/bash-completion/completions/$program"
done
gzip -9n <"$3" >"$share/doc/zipperlab/NEWS.md.gz"
gzip -9n <"$4" >"$share/doc/zipperlab/changelog.gz"

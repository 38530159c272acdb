#!/usr/bin/env bash
# Brings each translation's list of sentences up to date with the code. With --check, it changes nothing, and fails if a
# sentence is untranslated, doubtful, unused or has lost a %1.
set -euo pipefail
cd "$(dirname "$0")/.."

sentences=$(mktemp)
trap 'rm -f "$sentences"' EXIT
grep -rlE 'say\(|comment\(|QT_TRID_NOOP' app/gui core ui | LC_ALL=C sort |
  xgettext --qt --from-code=UTF-8 -k -ksay -kcomment -kQT_TRID_NOOP --flag=say:1:qt-format --add-location=file -f - -o "$sentences"

for translation in translations/*.po; do
  merged=$(msgmerge --quiet --no-wrap --no-fuzzy-matching --add-location=file "$translation" "$sentences" | grep -v '^"POT-Creation')
  if [[ ${1-} == --check ]]; then
    msgcmp "$translation" "$sentences"
    msgfmt --check-format -o /dev/null - <<<"$merged"
    if grep '^#~ msgid' <<<"$merged"; then exit 1; fi
  else
    msgattrib --no-obsolete --no-wrap -o "$translation" <<<"$merged"
  fi
done

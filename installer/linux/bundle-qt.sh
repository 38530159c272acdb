#!/usr/bin/env bash
# Copies Qt, fonts and every other library but the C library from this Debian system, with their licences:
# bundle-qt.sh PREFIX QT_PLUGINS QT_TRANSLATIONS
set -euo pipefail
umask 022
prefix=$1
private=$prefix/lib/zipperlab

copy() {
  install -D -m 644 "$1" "$2"
  local real package
  real=$(realpath "$1")
  package=$({ dpkg-query --search "$real" || dpkg-query --search "${real#/usr}"; } 2>/dev/null | cut -d : -f 1)
  install -D -m 644 "/usr/share/doc/$package/copyright" "$prefix/share/doc/zipperlab/licences/$package"
}

for plugin in "$2"/platforms/libq{xcb,offscreen,wayland-generic}.so "$2"/platforminputcontexts/lib{compose,ibus}*.so \
  "$2"/wayland-shell-integration/libxdg-shell.so "$2"/wayland-decoration-client/*.so \
  "$2"/wayland-graphics-integration-client/libqt-plugin-wayland-egl.so "$2"/imageformats/libqsvg.so; do
  copy "$plugin" "$private/plugins/${plugin#"$2"/}"
done
copy "$3/qtbase_zh_CN.qm" "$prefix/share/zipperlab/translations/qtbase_zh_CN.qm"
for font in open-sans/OpenSans-{Regular,Italic,Semibold}.ttf dejavu/DejaVuSansMono.ttf wqy/wqy-microhei.ttc; do
  copy "/usr/share/fonts/truetype/$font" "$prefix/share/zipperlab/fonts/${font#*/}"
done

ldd "$prefix"/bin/zipperlab{,-cli} "$private"/plugins/*/*.so | sed -n 's/^\s*\(\S*\) => \(.*\) (0x.*/\1 \2/p' | sort -u |
  while read -r name path; do
    [[ -e $private/common/$name || $name =~ ^lib(c|m|dl|rt|pthread|resolv)\.so ]] || copy "$path" "$private/common/$name"
  done
cp -rL /usr/share/common-licenses "$prefix/share/doc/zipperlab/licences/"

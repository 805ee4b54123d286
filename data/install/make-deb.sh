#!/usr/bin/env bash
# Packs a finished build, whose prefix is /usr, as a .deb in the same folder, and prints its path.
set -euo pipefail
umask 022

build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/debian/navsmith
version=$("$build/editor/navsmith-cli" --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)

meson install -C "$build" --no-rebuild --quiet --destdir "$tree" >&2
gzip -9n "$tree"/usr/share/man/man1/*
mv "$tree"/usr/share/doc/navsmith/{LICENSE,copyright}
mkdir "$tree/DEBIAN"
echo "activate-noawait ldconfig" >"$tree/DEBIAN/triggers"
soversion=$(objdump -p "$build/navcore/libnavcore.so" | sed -n 's/ *SONAME .*\.so\.//p')
echo "libnavcore $soversion navsmith (>= $version)" >"$tree/DEBIAN/shlibs"

# dpkg-shlibdeps insists on a source package round it.
cd "$work"
printf 'Source: navsmith\n\nPackage: navsmith\nArchitecture: any\n' >debian/control
mapfile -t binaries < <(find "$tree/usr" -type f \( -executable -o -name '*.so*' \))
linked=$(dpkg-shlibdeps -O -xnavsmith "${binaries[@]}" | sed 's/^shlibs:Depends=//')
# OpenGL and the icons' SVG loader are opened at run time, so no binary names them.
opened="libgl1, libegl1, librsvg2-common, adwaita-icon-theme"

cd "$tree"
find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums
cat >DEBIAN/control <<TEXT
Package: navsmith
Version: $version
Architecture: $architecture
Maintainer: Navsmith
Installed-Size: $(du -sk usr | cut -f 1)
Depends: $linked, $opened
Section: graphics
Priority: optional
Description: level editor built round its navigation mesh
 Block out a level or import one, and the navigation mesh follows each edit.
 This package has the editor, its command line, and libnavcore with its
 headers, which loads the result in a game.
TEXT

package=$build/navsmith_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$tree" "$package" >&2
echo "$package"

#!/bin/sh
# Tells the desktop about what was installed. With DESTDIR that is the package manager's job.
[ -z "${DESTDIR:-}" ] || exit 0
cd "$MESON_INSTALL_PREFIX" && cd "$1" || exit

if command -v update-mime-database >/dev/null; then
    update-mime-database mime
fi
if command -v update-desktop-database >/dev/null; then
    update-desktop-database -q applications
fi
# A cache that is older than its folder is ignored, so the new icon is found.
touch icons/hicolor

#!/usr/bin/env bash
# get-godot.sh FOLDER: makes FOLDER/godot, a headless Godot 4. Debian 12 has none, so it comes from Debian
# unstable, by way of this system's own mirror. It is only unpacked, with its libraries: nothing is installed.
set -euo pipefail

folder=$(realpath -m "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$folder/files" "$scratch/lists" "$scratch/archives"

read -r address _ < <(cd "$scratch" && apt-get download --print-uris base-files | tr -d "'")
echo "deb ${address%%/pool/*} unstable main" >"$scratch/sources.list"
cat >"$scratch/apt.conf" <<TEXT
Dir::Etc { SourceList "$scratch/sources.list"; SourceParts "-"; };
Dir::State { Lists "$scratch/lists"; Status "/dev/null"; };
Dir::Cache "$scratch";
Dir::Cache::Archives "archives";
Debug::NoLocking "true";
APT::Sandbox::User "$(id -un)";
APT::Install-Recommends "false";
TEXT
apt-get -qq -c "$scratch/apt.conf" update
apt-get -qq -c "$scratch/apt.conf" install --download-only godot
find "$scratch/archives" -name '*.deb' -print0 | xargs -0 -P "$(nproc)" -I {} dpkg-deb --extract {} "$folder/files"

# It needs its own C library, and so its own loader.
cat >"$folder/godot.new" <<'TEXT'
#!/bin/sh
files=$(dirname "$(readlink -f "$0")")/files
libraries=$(dirname "$files"/usr/lib/*/libc.so.6)
exec "$libraries"/ld-linux-*.so.* --library-path "$libraries:$libraries/pulseaudio" "$files/usr/bin/godot" "$@"
TEXT
chmod +x "$folder/godot.new"
"$folder/godot.new" --headless --version
mv "$folder/godot.new" "$folder/godot"

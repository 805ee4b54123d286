#!/usr/bin/env bash
# run.sh REFERENCE FOLDER OPTIMISATION TARGET...: builds libnavcore for each target in cross/, in FOLDER/TARGET, and checks that
# hash-run prints there what the program REFERENCE prints here.
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../..")
expected=$("$1")
failed=0

for target in "${@:4}"; do
    folder=$2/$target
    program=tests/cross/hash-run
    case $target in
    windows)
        program+=.exe
        # Without the overrides, a new prefix asks to download Mono and Gecko, and adds to the user's menus.
        runner=(env -u DISPLAY WINEPREFIX="$(readlink -m "$root/.cache/wine")" WINEDEBUG=-all WINEPATH="$folder/navcore"
            "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=" wine)
        ;;
    aarch64) runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu) ;;
    wasm) runner=(node --no-warnings --experimental-wasi-unstable-preview1 "$root/tests/cross/run-wasm.mjs") ;;
    esac
    mkdir -p "$folder" "$root/.cache"
    [[ -f $folder/build.ninja ]] || meson setup "$folder" "$root" --cross-file "$root/cross/$target.ini" \
        -Deditor=false -Dwerror=true -Ddebug=false -Doptimization="$3" >"$folder/setup.log" || { cat "$folder/setup.log" && exit 1; }
    # Wine's server would hold a pipe open after the program has ended.
    if ninja -C "$folder" --quiet "$program" && "${runner[@]}" "$folder/$program" >"$folder/hashes" &&
        diff --strip-trailing-cr <(echo "$expected") "$folder/hashes"; then
        echo "$target gives the same hashes"
    else
        echo "$target FAILED"
        failed=$((failed + 1))
    fi
done
echo "$(($# - 3 - failed)) passed, $failed failed"
((failed == 0))

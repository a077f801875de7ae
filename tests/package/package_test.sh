#!/usr/bin/env bash
# package_test.sh BUILD: installs a build, moves the installation, and builds its samples against it.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")

directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory"

cmake --install "$1" --prefix first >/dev/null
prefix="$directory/moved here"
mv first "$prefix"
if grep -rF -e "$project/" -e "$1/" "$prefix"/lib*/ --include='*.cmake'; then
    echo "The package refers to the checkout." >&2
    exit 1
fi

# The second has <myriad/myriad.h> and every library, and the fourth a shader that includes ours. Without --as-needed,
# a program names every library that it was linked with.
LDFLAGS="${LDFLAGS:-} -Wl,--no-as-needed" \
    cmake -S "$prefix/share/doc/myriad/samples" -B build -DCMAKE_PREFIX_PATH="$prefix" --log-level=WARNING
cmake --build build --target 02_render_scene 04_moving_lights --parallel 1
bash "$project/tests/samples/sample_test.sh" "$directory/build/04_moving_lights" "$prefix/bin/myriad"

if [[ $(ldd build/02_render_scene) != *libglfw* || $(ldd build/04_moving_lights) == *libglfw* ]] ||
    grep -qa ImGui build/04_moving_lights; then
    echo "Only myriad::myriad should link GLFW and ImGui." >&2
    exit 1
fi

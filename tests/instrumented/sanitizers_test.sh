#!/usr/bin/env bash
# Builds some suites into build-sanitize with AddressSanitizer and UBSan, and runs them.
set -euo pipefail

# Suite, whether to look for leaks, and tests. Mesa leaks, so only suites that open no device can be checked for that.
# Unoptimized code runs tens of times slower, so the parity cases stand for the suites that draw.
list_tests() {
    cat <<'END'
scene   1 -*FarLessThanItsSquare
parity  0 */lists:*/deferred:*/rays:*/voxel_light
voxel   1 Vox.*:VoxelEditor.*:VoxelGrid.*:Grid.*:GreedyQuads.*
cli     0 Failure.*
rhi     0 *
core    1 *
END
}

# Optimizing or debug information would double the build, which is most of this test. Reports still name functions.
# The library and the program are compiled a file at a time, as users do, since a unity file hides a missing include.
cmake -B build-sanitize -G Ninja --log-level=WARNING -DMYRIAD_SANITIZE=ON -DCMAKE_BUILD_TYPE=None
list_tests | awk '{ print $1 "_tests" }' | xargs cmake --build build-sanitize --parallel "$(nproc)" --target
# shellcheck disable=SC2016
list_tests | RC_PARAMS=seed=1 xargs -L 1 -P "$(nproc)" bash -c \
    'ASAN_OPTIONS=detect_leaks=$1 "build-sanitize/bin/$0_tests" --gtest_brief=1 --gtest_filter="$2"'

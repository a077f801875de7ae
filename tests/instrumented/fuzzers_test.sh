#!/usr/bin/env bash
# Compiles the fuzzers into build-fuzz, and runs each on a few generated inputs.
set -euo pipefail

CC=clang CXX=clang++ cmake -B build-fuzz -G Ninja --log-level=WARNING -DMYRIAD_FUZZ=ON -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
cmake --build build-fuzz --parallel "$(nproc)" --target fuzzers
for format in gltf obj ply vox; do
    "build-fuzz/bin/fuzz_$format" -seed=1 -runs=500 -artifact_prefix=build-fuzz/
done

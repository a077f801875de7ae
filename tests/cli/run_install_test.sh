#!/usr/bin/env bash
# What ./run installs and builds.
# shellcheck source=tests/cli/run_sandbox.sh
source "$(dirname "$0")/run_sandbox.sh"
install='apt-get [install] [--yes] [--no-install-recommends]'

# A machine that has everything needs no privileges.
USER_ID=1000 run_expecting 0 build --verbose
check not called apt-get
check not called sudo
check called "[-DMYRIAD_TESTS=OFF]"
check called "cmake [--build] [$project/build] [--target] [myriad] [--verbose]"

# Only what is missing is installed, after an update, and only the tests bring their own packages.
export MISSING="libglm-dev libgtest-dev clang-tidy"
for command in build demo; do
    REMOVED=libegl1 run_expecting 0 "$command"
    check said "Installing libglm-dev libegl1"
    check test "$(head -n 2 "$CALLS")" = "apt-get [update]"$'\n'"$install [libglm-dev] [libegl1]"
done
USER_ID=1000 run_expecting 0 test -R "a b"
check called "sudo [apt-get] [update]"
check grep -q '^sudo .*\[install\]' "$CALLS"
check grep -qxF "$install [libglm-dev] [libgtest-dev]" "$CALLS"
check called "[-DMYRIAD_TESTS=ON]"
check grep -q '^ctest .*\[--parallel\].*\[--output-on-failure\].*\[-R\] \[a b\]$' "$CALLS"
check grep -qF '[--label-exclude] [full]' "$CALLS"
run_expecting 0 test --full
check grep -q '^ctest .*\[--no-tests=error\]$' "$CALLS"

# A build that has the tests keeps them.
mkdir "$project/build/tests"
touch "$project/build/tests/CTestTestfile.cmake"
run_expecting 0 build
check not called MYRIAD_TESTS

# A step that fails is the last, and gives its status.
FAILING=apt-get run_expecting 7 build
check not called cmake
FAILING=cmake run_expecting 7 test
check not called ctest
FAILING=ctest run_expecting 7 test

# A package that apt cannot install is named alone, and MYRIAD_SKIP_PACKAGES leaves it out.
UNAVAILABLE=libgtest-dev run_expecting 100 test
check grep -qx "run: apt cannot install these packages from its sources: libgtest-dev" "$sandbox/output"
check said 'MYRIAD_SKIP_PACKAGES="libgtest-dev"'
check not called cmake
UNAVAILABLE=libgtest-dev MYRIAD_SKIP_PACKAGES="bison libgtest-dev" run_expecting 0 test
check grep -qxF "$install [libglm-dev]" "$CALLS"
USER_ID=1000 FAILING=sudo run_expecting 7 build
check said "Install these packages as root, and run this again: libglm-dev"

# These cases need a PATH without the system's own sudo and apt-get.
mkdir "$sandbox/tools"
for tool in awk bash dirname env realpath tail; do
    ln -s "$(command -v "$tool")" "$sandbox/tools"
done
rm "$sandbox/mocks/sudo"
PATH=$sandbox/mocks:$sandbox/tools USER_ID=1000 run_expecting 1 build
check said "As root, run: apt-get update && apt-get install libglm-dev"
check not called cmake

# A system without apt is told what it needs, and builds.
rm "$sandbox/mocks/apt-get"
PATH=$sandbox/mocks:$sandbox/tools run_expecting 0 build
check said libtbb-dev
check called "cmake [--build]"

run_expecting 2 unknown
check said "./run demo"
run_expecting 0 demo --help
check not called cmake

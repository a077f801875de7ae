# shellcheck shell=bash
# Sets up a copy of ./run, in a path with spaces, on a mock system with apt. Each program that would install, build or
# render is a mock that adds its command line to $CALLS.
set -euo pipefail

source_root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
sandbox=$(realpath "$(mktemp -d)")
trap 'rm -rf "$sandbox"' EXIT
project="$sandbox/my project"
mkdir -p "$project"/{platform,build/bin} "$sandbox"/{mocks,elsewhere}
cp "$source_root/run" "$project"
cp "$source_root/platform/packages.txt" "$project/platform"
cd "$sandbox/elsewhere"

export PATH=$sandbox/mocks:$PATH CALLS=$sandbox/calls
unset DISPLAY MYRIAD_SKIP_PACKAGES
export MYRIAD_SAMPLE_ASSETS=file://$sandbox/assets GIT_ALLOW_PROTOCOL=file

# A mock logs each argument in brackets, and fails where FAILING names it. apt-get fails on the package UNAVAILABLE.
cat >"$sandbox/mocks/cmake" <<'END'
#!/usr/bin/env bash
name=${0##*/}
echo "$name$(printf ' [%s]' "$@")" >>"$CALLS"
[[ $name != "${FAILING:-}" ]] || exit 7
[[ $name != apt-get || " $* " != *" ${UNAVAILABLE:-} "* ]] || exit 100
[[ $name != sudo ]] || exec "$@"
END
cat >"$sandbox/mocks/dpkg-query" <<'END'
#!/usr/bin/env bash
[[ " ${MISSING:-} " != *" ${!#} "* ]] || exit 1
[[ ${!#} == "${REMOVED:-}" ]] && echo "deinstall ok config-files" || echo "install ok installed"
END
cat >"$sandbox/mocks/id" <<'END'
#!/usr/bin/env bash
echo "${USER_ID:-0}"
END
chmod +x "$sandbox"/mocks/*
for copy in "$sandbox"/mocks/{apt-get,ctest,sudo} "$project/build/bin/myriad"; do
    cp "$sandbox/mocks/cmake" "$copy"
done

# Starts a case: runs ./run with the arguments after the first, which is the status that it must give.
run_expecting() {
    local status=0
    : >"$CALLS"
    "$project/run" "${@:2}" >"$sandbox/output" 2>&1 || status=$?
    check test "$status" = "$1"
}

check() {
    "$@" && return
    echo "failed: $*, at line ${BASH_LINENO[-2]} of $0"
    tail -n +1 "$sandbox/output" "$CALLS"
    exit 1
}

said() { grep -qF -- "$1" "$sandbox/output"; }
called() { grep -qF -- "$1" "$CALLS"; }
not() { ! "$@"; }

#!/usr/bin/env bash
# build_stub.sh FILE: builds Mesa's stand-in for Intel's kernel driver, from the source of Debian's Mesa. Preloaded, it
# lets the real Intel drivers start and compile shaders on a machine without the GPU. It needs no root.
set -euo pipefail
stub=$(realpath -m "$1")
[[ ! -f $stub ]] || exit 0

echo "Building $stub from Debian's source of Mesa"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Source packages are usually switched off, so apt gets a list and a state of its own, with the system's mirrors.
# shellcheck disable=SC2016 # The fields are apt's.
apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Identifier: Packages' 'Origin: Debian' 'Component: main' | sort -u |
    sed 's|.*|deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & main|' >sources.list
mkdir -p state/partial
cat >apt.conf <<END
Dir { Etc { SourceList "$scratch/sources.list"; SourceParts "-"; }; State::Lists "$scratch/state"; Cache "$scratch"; };
APT::Sandbox::User "$(id -un)";
END
apt-get -c apt.conf -qq update
apt-get -c apt.conf -qq source --download-only mesa
tar --extract --file mesa_*.orig.tar.?z

# Every driver and window system is left out. Debian's own Python is the one that has Mako.
target=src/intel/tools/libintel_noop_drm_shim.so
export PATH=/usr/bin:$PATH
if ! { meson setup out mesa-*/ --buildtype=plain -Dtools=intel,drm-shim -Dopengl=false \
    -D{egl,gbm,gles1,gles2,glx,llvm}=disabled -D{gallium-drivers,vulkan-drivers,platforms}= && ninja -C out "$target"; } >log 2>&1; then
    tail log >&2
    exit 1
fi
install -D "out/$target" "$stub.part"
mv "$stub.part" "$stub"

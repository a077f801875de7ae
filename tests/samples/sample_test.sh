#!/usr/bin/env bash
# sample_test.sh SAMPLE MYRIAD: runs a numbered sample under validation, and checks what it makes.
set -euo pipefail
sample=$1
myriad=$2
plaza=$(realpath "$(dirname "$0")/../../samples/common/plaza.gltf")

directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory"

fail() {
    echo "$*" >&2
    exit 1
}

# Vulkan's layer writes to standard output, and the GL sample's debug callback to standard error. So the two together
# must match the pattern. The loader's log shows that the layer ran, as it passes over one that is missing.
prints() {
    local pattern=$1 status=0 said
    local hazards=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
    local across_submissions=VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_ENABLES=$hazards:$across_submissions VK_LOADER_DEBUG=layer \
        "$sample" "${@:2}" >log 2>&1 || status=$?
    said=$(grep -vE '^$|^(\[Vulkan Loader\] )?([A-Z |]*LAYER|DRIVER):' log || true)
    [[ $status == 0 && $said =~ ^$pattern$ ]] || fail "the status is $status, and it said: $said"
    [[ $sample == *opengl* ]] || grep -q 'Insert instance layer.*validation' log || fail "validation did not run"
}

# matches IMAGE TOLERANCE SCENE OPTION...
matches() {
    local reference=reference.${1##*.}
    "$myriad" render "${@:3}" --size 480x270 -o "$reference"
    "$myriad" diff "$1" "$reference" --tolerance "$2"
}

# The lights of spiral.comp after one second.
write_spiral() {
    printf 'ply\nformat ascii 1.0\nelement vertex 600\n'
    printf 'property float %s\n' x y z red green blue range
    echo end_header
    LC_ALL=C awk 'BEGIN {
        tau = 2 * atan2(0, -1)
        for (i = 0; i < 600; ++i) {
            along = i / 600; angle = tau * (i % 3 / 3 + along) + 1; radius = 2 + 5 * along
            printf "%f 0.8 %f", radius * cos(angle), radius * sin(angle)
            for (phase = 0; phase <= 4; phase += 2)
                printf " %f", 0.1 + 0.1 * cos(tau * along + phase)
            print " 1.8"
        }
    }'
}

case ${sample##*/} in
01_compute)
    prints '77031 takes 350 steps, says [^'$'\n'']+'
    ;;
02_render_scene)
    prints '' "$plaza"
    matches scene.png 0.001 "$plaza" --lights 1000
    ;;
03_own_pass)
    prints ''
    matte='"extensions": {"KHR_materials_specular": {"specularFactor": 0}}'
    sed "s/\"pbrMetallicRoughness\"/$matte, &/" "$plaza" >matte.gltf
    matches own_pass.exr 0.002 matte.gltf --lights 1000
    ;;
04_moving_lights)
    prints ''
    write_spiral >spiral.ply
    matches spiral_2.png 0.001 "$plaza" --lights spiral.ply
    ;;
05_voxel_edit)
    # The ball's edge is 20 from its centre at 32, and the hole takes 5 more and the voxel that was hit.
    prints $'whole: voxel \\(12, 32, 32\\)\ndug: voxel \\(18, 32, 32\\)\nundone: voxel \\(12, 32, 32\\)'
    ;;
06_opengl_host)
    prints ''
    matches opengl_host.exr 0.002 "$plaza" --lights 1000 --time 1 --shadows on
    ;;
07_vulkan_host)
    prints ''
    matches vulkan_host.exr 0.002 "$plaza" --lights 1000 --time 1 --shadows on
    ;;
08_window)
    prints '' 2
    mv window.png early.png
    prints '' 4
    ! "$myriad" diff window.png early.png --tolerance 0.0001 >/dev/null || fail "nothing moved"
    "$myriad" diff window.png early.png --tolerance 0.5
    ;;
09_custom_pass)
    prints ''
    # The camera's top row is background, which the fog covers completely. A PFM's last pixel is the top right one.
    [[ $(tail -c 12 fog.pfm | od -An -tf4 | LC_ALL=C awk '{ printf "%.2f %.2f %.2f", $1, $2, $3 }') == "0.50 0.45 0.40" ]] ||
        fail "the fog does not cover the background"
    ;;
*) fail "there is no check for $sample" ;;
esac

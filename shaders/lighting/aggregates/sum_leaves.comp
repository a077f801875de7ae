#version 450
#extension GL_GOOGLE_include_directive : require
// Step 4 of the light tree: adds each light to the sums of its leaf. They are integers, so the order does not matter.
#define BUFFER_COHERENCE
#include "types.h"
layout(local_size_x = kTreeThreads) in;
#include "leaf_links.glsl"
#include "tree_lights.glsl"

void addValue(uint word, float value) {
    if (value != 0.0)
        atomicAdd(referenceWords[word], uint(int(floor(value + 0.5))));
}

void addValues(uint word, vec4 values) {
    for (uint i = 0u; i < 4u; ++i)
        addValue(word + i, values[i]);
}

// Each value is scaled into [-1, 1] and weighted by the flux. reduce_nodes.comp undoes this.
void addLight(uint leaf, TreeLight light) {
    LightCluster cluster = light.cluster;
    vec3 flux = cluster.flux / uintBitsToFloat(loadNodeWord(leaf, kNodeMaxFlux)) *
                (kFixedPointOne / float(loadNodeWord(leaf, kNodeLightCount)));
    float weight = dot(flux, vec3(1));
    vec4 cube = getLeafCube(light.unit);
    vec3 offset = clamp((cluster.centre - cube.xyz) / cube.w, 0.0, 1.0) - 0.5;
    float range = min(cluster.range / getClassRange(light.root % kRangeClasses), 1.0);
    uint word = getNodeWord(leaf, kNodeValues);
    addValues(word, vec4(flux, weight * range));
    addValues(word + 4u, weight * vec4(offset, dot(offset, offset)));
    addValues(word + 8u, weight * vec4(cluster.direction, cluster.focus));
    addValue(word + 12u, weight * cluster.hardness);
}

void linkLight(uint leaf, uint light) {
    uint link = atomicAdd(counters.leafLinks, 1u) + 1u;
    records[getLinkIndex(link)] = light;
    records[getLinkIndex(link) + 1u] = atomicExchange(referenceWords[getNodeWord(leaf, kNodeArrivals)], link);
}

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < countActiveLights(); i += getThreadCount()) {
        TreeLight light;
        if (!loadTreeLight(i, light))
            continue;
        uint node = light.root;
        for (uint depth = 1u; depth <= counters.treeDepth; ++depth)
            node = findChild(node, getOctant(light.unit, depth));
        uint lightCount = loadNodeWord(node, kNodeLightCount);
        if (lightCount > 1u)
            addLight(node, light);
        if (lightCount > 1u && hasLinks(lightCount))
            linkLight(node, light.index);
    }
}

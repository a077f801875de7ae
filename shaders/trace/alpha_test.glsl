// The opacity of alpha-tested and blended triangles, for shadow rays and paths alike.
#ifndef MYRIAD_TRACE_ALPHA_TEST_GLSL
#define MYRIAD_TRACE_ALPHA_TEST_GLSL
#include "../gpu_scene/atlas.glsl"
#include "../gpu_scene/vertices.glsl"
#include "bvh.glsl"

// Returns the probability that a ray stops at a point with these interpolated attributes.
float computeOpacity(uint material, vec4 uvs, float vertexAlpha) {
    uint address = getMaterialAddress(material);
    MaterialInfo factors = loadFactors(address);
    float alpha = factors.baseColor.a * vertexAlpha;
    if (kHasMaps != 0u && (factors.maps >> kBaseColorMap & 1u) != 0u)
        alpha *= samplePages(srgbPages, findAtlasPosition(loadMapInfo(address + kFirstMapEntry, kBaseColorMap), uvs)).a;
    return factors.blended != 0u ? clamp(alpha, 0.0, 1.0) : step(factors.alphaCutoff, alpha);
}

float computeOpacity(Hit hit) {
    vec3 weights = vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights);
    uvec4 triangle = loadTriangle(hit);
    vec4 uvs = vec4(0);
    float transparency = 0.0; // Interpolating this keeps an alpha of 1 exact.
    for (int i = 0; i < 3; ++i) {
        MeshVertex vertex = loadVertex(triangle[i], kHasVertexExtras != 0u);
        uvs += weights[i] * vertex.uvs;
        transparency += weights[i] * (1.0 - vertex.color.a);
    }
    return computeOpacity(triangle.w, uvs, 1.0 - transparency);
}

#endif

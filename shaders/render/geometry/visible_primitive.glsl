// Rebuilds the attributes that a rasterizer would have interpolated for a pixel of the visibility buffer. Burns and
// Hunt, "The Visibility Buffer: A Cache-Friendly Approach to Deferred Shading", 2013.
#ifndef MYRIAD_VISIBLE_PRIMITIVE_GLSL
#define MYRIAD_VISIBLE_PRIMITIVE_GLSL
#include "../../gpu_scene/instances.glsl"
#include "../../gpu_scene/meshlets.glsl"
#include "../../gpu_scene/vertices.glsl"
#include "../frame.glsl"

// These have the names of fragment_inputs.glsl.
vec4 uvs;
vec4 vertexColor;
vec3 smoothNormal;
vec4 smoothTangent;
bool facesEye;
mat2x4 neighbourUvs; // At the pixel's horizontal and vertical neighbours in its 2x2 quad.

// `corners` are homogeneous positions relative to the pixel's centre, and `offset` is in pixels. Returns the
// barycentric coordinates, times a factor that is negative for a front face. Olano and Greer, "Triangle Scan Conversion
// using 2D Homogeneous Coordinates", 1997.
vec3 computeEdgeValues(mat3 corners, vec2 offset) {
    mat3 rows = transpose(corners);
    return cross(rows[0] - offset.x * rows[2], rows[1] - offset.y * rows[2]);
}

vec3 normalizeWeights(vec3 weights) {
    float sum = weights.x + weights.y + weights.z;
    return abs(sum) > 1e-37 ? weights / sum : vec3(1, 0, 0);
}

// Returns the weights of the point of a line that is nearest to the pixel's centre on screen.
vec3 computeLineWeights(mat3 corners) {
    vec2 direction = corners[1].xy * corners[0].z - corners[0].xy * corners[1].z;
    vec2 weights = vec2(dot(corners[1].xy, direction), -dot(corners[0].xy, direction));
    return clamp(normalizeWeights(vec3(weights, 0)), 0.0, 1.0);
}

void interpolateAttributes(uvec2 primitiveId, ivec2 pixel, bool hasExtras) {
    InstanceTransform transform = loadInstanceTransform(frame.space, primitiveId.x);
    Primitive primitive = loadPrimitive(primitiveId.y);
    mat3 corners, normals;
    mat3x4 allUvs, colors, tangents;
    for (int i = 0; i < 3; ++i) {
        MeshVertex vertex = loadVertex(loadCorner(primitive.corners[i]).x + transform.vertexOffset, hasExtras);
        vec4 clip = frame.view.clipFromOffset * vec4(vec4(vertex.position, 1) * transform.rows, 1);
        corners[i] =
            vec3(clip.xy * 0.5 * frame.imageSize + clip.w * (0.5 * frame.imageSize - vec2(pixel) - 0.5), clip.w);
        normals[i] = transformNormal(mat3(transform.rows), vertex.normal);
        tangents[i] = transformTangent(mat3(transform.rows), vertex.tangent);
        allUvs[i] = vertex.uvs;
        colors[i] = vertex.color;
    }
    corners /= max(max(abs(corners[0].z), abs(corners[1].z)), abs(corners[2].z));

    vec3 weights = computeLineWeights(corners);
    facesEye = true;
    neighbourUvs = mat2x4(allUvs * weights, allUvs * weights);
    if (primitive.cornerCount == 3u) {
        vec3 edgeValues = computeEdgeValues(corners, vec2(0));
        facesEye = dot(edgeValues, transpose(corners)[2]) * getHandedness(mat3(transform.rows)) < 0.0;
        // Snapping can put the pixel's centre outside a thin triangle, where the attributes must not be extrapolated.
        vec3 exact = normalizeWeights(edgeValues);
        weights = normalizeWeights(max(exact, 0.0));
        vec2 toNeighbours = 1.0 - 2.0 * vec2(pixel & 1);
        neighbourUvs[0] =
            allUvs * (normalizeWeights(computeEdgeValues(corners, vec2(toNeighbours.x, 0))) - exact + weights);
        neighbourUvs[1] =
            allUvs * (normalizeWeights(computeEdgeValues(corners, vec2(0, toNeighbours.y))) - exact + weights);
    }
    uvs = allUvs * weights;
    vertexColor = colors * weights;
    smoothNormal = normals * weights;
    smoothTangent = tangents * weights;
}

#endif

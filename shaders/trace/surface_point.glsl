// Interpolates the attributes of a hit, in world space.
#ifndef MYRIAD_SURFACE_POINT_GLSL
#define MYRIAD_SURFACE_POINT_GLSL
#include "../gpu_scene/vertices.glsl"
#include "../lighting/normal_map.glsl"
#include "scene.glsl"

const float kRounding = 1.0 / 1048576.0; // Eight units in a float's last place.

struct SurfacePoint {
    vec3 position;
    float clearance; // A ray that starts this far off the triangle cannot hit it by rounding.
    vec3 faceNormal; // Both normals are on the front.
    vec3 vertexNormal;
    vec4 tangent;
    vec4 uvs; // Both sets.
    vec4 color;
    uint material;
};

// Normalizes a vector of any length that a float can hold, or returns `fallback` for zero.
vec3 normalizeScaledOr(vec3 v, vec3 fallback) {
    return normalizeOr(v / max(getMaxComponent(abs(v)), 1e-37), fallback);
}

// `magnitudes` bounds the terms that each coordinate is summed from, and so its rounding error.
void transformToWorld(inout SurfacePoint point, inout mat3 edges, inout vec3 magnitudes, uint instance) {
    mat3x4 rows = loadInstanceTransform(bvh.space, instance).rows;
    mat3 linear = transpose(mat3(rows));
    magnitudes = vec4(magnitudes, 1) * mat3x4(abs(rows[0]), abs(rows[1]), abs(rows[2]));
    point.position = vec4(point.position, 1) * rows;
    edges = linear * edges;

    linear /= getMaxComponent(abs(linear[0]) + abs(linear[1]) + abs(linear[2]));
    mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    float handedness = dot(linear[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    point.faceNormal = cofactors * point.faceNormal * handedness;
    point.vertexNormal = cofactors * point.vertexNormal * handedness;
    point.tangent = vec4(normalizeScaledOr(linear * point.tangent.xyz, vec3(0)), point.tangent.w * handedness);
}

// Returns the surface point of `hit`, which must not be a miss.
SurfacePoint pointOf(Hit hit) {
    vec3 weights = vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights);
    uvec4 triangle = loadTriangle(hit);
    SurfacePoint point =
        SurfacePoint(vec3(0), 0.0, vec3(0), vec3(0), vec4(0), vec4(0), vec4(kHasVertexExtras == 0u), triangle.w);
    mat3 corners;
    for (int i = 0; i < 3; ++i) {
        MeshVertex vertex = loadVertex(triangle[i], kHasVertexExtras != 0u);
        corners[i] = vertex.position;
        point.vertexNormal += weights[i] * vertex.normal;
        point.tangent += weights[i] * vertex.tangent;
        point.uvs += weights[i] * vertex.uvs;
        point.color += kHasVertexExtras != 0u ? weights[i] * vertex.color : vec4(0);
    }
    vec3 magnitudes = max(abs(corners[0]), max(abs(corners[1]), abs(corners[2])));
    mat3 edges = mat3(corners[1] - corners[0], corners[2] - corners[0], vec3(0));
    point.position = corners[0] + edges * weights.yzx;
    point.faceNormal = cross(edges[0], edges[1]);
    transformToWorld(point, edges, magnitudes, hit.instance);

    point.faceNormal = normalizeScaledOr(point.faceNormal, vec3(0, 1, 0));
    point.vertexNormal = normalizeScaledOr(point.vertexNormal, point.faceNormal);
    // The position is rounded in proportion to its coordinates, and the next ray's test to the triangle's size.
    point.clearance =
        kRounding * (dot(abs(point.faceNormal), magnitudes) + getMaxComponent(abs(edges[0]) + abs(edges[1])));
    return point;
}

// Moves a hit within its plane so that reflected rays start on the ray that found it, where space is known to be empty.
// The rounding of a point on a large triangle could otherwise put it beyond a wall that stands on that triangle.
// `direction` is a unit vector.
SurfacePoint alignWithRay(SurfacePoint point, vec3 origin, vec3 direction) {
    const float kMinCosine = 1.0 / 64.0;
    float rayLength = max(dot(point.position - origin, direction), 0.0);
    // The ray is more exact than the triangle's weights only if it is shorter than the triangle.
    vec3 offset = kRounding * rayLength < point.clearance ? origin + rayLength * direction - point.position : vec3(0);
    float cosine = dot(direction, point.faceNormal);
    float height = -sign(cosine) * dot(offset, point.faceNormal);
    offset -= direction * clamp((point.clearance - height) / max(abs(cosine), kMinCosine), 0.0, rayLength);
    point.position += offset - point.faceNormal * dot(offset, point.faceNormal);
    return point;
}

// Returns the offset origin of a ray that leaves `point` in `direction`.
vec3 leaving(SurfacePoint point, vec3 direction) {
    return point.position +
           point.faceNormal * (dot(direction, point.faceNormal) < 0.0 ? -point.clearance : point.clearance);
}

#endif

#version 450
#extension GL_GOOGLE_include_directive : require
// Each thread draws one sample, and evaluates the sampler's PDF at one point of a fine grid. Both points are in the
// unit square, onto which directions are mapped with an equal-area mapping.
layout(local_size_x = 64) in;
#include "trace/path.glsl"
#include "trace/rays.glsl"

layout(push_constant) uniform Push {
    vec3 toEye;
    uint kind;
    float metallic;
    float roughness;
    float transmission;
    float translucency;
    float ior;
    uint blades;
    uint side; // The grid resolution.
};
layout(std430) restrict writeonly buffer Draws {
    vec4 draws[]; // The sample (xy), the PDF at the grid point (z), and the relative error of the sample's PDF (w).
};

const uint kBsdf = 0u, kPanorama = 1u, kEmitters = 2u, kGaussian = 3u, kAperture = 4u, kSobol = 5u;

Bsdf makeTestBsdf() {
    Material material = plainMaterial(vec3(0.9, 0.6, 0.3), metallic, roughness);
    material.transmission = transmission;
    vec3 normal = vec3(0, 0, sign(toEye.z));
    return makeBsdf(MaterialSample(material, vec3(0, 0, 1), vec4(1, 1, 1, translucency), ior, false), normal, normal,
                    normalize(toEye), toEye.z > 0.0, 0.0);
}

float evaluatePdf(vec3 direction) {
    if (kind == kBsdf)
        return evaluateBsdf(makeTestBsdf(), direction, false).pdf;
    if (kind == kPanorama)
        return evaluateEnvironment(direction).pdf;
    float distance;
    Hit hit = closestHit(Ray(vec3(0), kFar, direction, 0u), distance);
    return hit.triangle == kNone ? 0.0 : computeEmitterPdf(pointOf(hit), direction, distance);
}

// Returns the direction (xyz) and its PDF (w), which is 0 if sampling fails.
vec4 drawDirection(uvec2 bits, vec3 numbers) {
    if (kind == kBsdf) {
        BsdfSample bounce = sampleBsdf(makeTestBsdf(), numbers.z, numbers.xy);
        return vec4(bounce.direction, bounce.pdf);
    }
    if (kind == kPanorama) {
        EnvironmentSample light = samplePanorama(bits, numbers.xy);
        return vec4(light.direction, light.pdf);
    }
    SurfacePoint point = sampleEmitters(bits, numbers.xy);
    return vec4(normalize(point.position), computeEmitterPdf(point, normalize(point.position), length(point.position)));
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint seed = hash(index);
    vec3 numbers = random3(seed);
    if (kind >= kGaussian) {
        vec2 point = kind == kGaussian ? samplePixelFilter(kGaussianFilter, numbers.xy) / 4.0 + 0.5
                                       : sampleAperturePolygon(blades, numbers.xy) / 2.0 + 0.5;
        draws[index] = vec4(kind == kSobol ? sampleSobol2d(makeSampleId(uvec2(3, 4), index), 9u) : point, 0, 0);
        return;
    }
    vec2 onGrid = (vec2(index % side, index / side) + random3(seed).xy) / float(side);
    float z = 2.0 * onGrid.y - 1.0;
    float pdf = 4.0 * kPi * evaluatePdf(vec3(sqrt(max(1.0 - z * z, 0.0)) * getUnitCirclePoint(onGrid.x - 0.5), z));

    vec4 drawn = drawDirection(uvec2(hash(seed + 1u), hash(seed + 2u)), numbers);
    draws[index] = drawn.w == 0.0 ? vec4(-1, -1, pdf, 0)
                                  : vec4(atan(drawn.y, drawn.x) / (2.0 * kPi) + 0.5, drawn.z / 2.0 + 0.5, pdf,
                                         evaluatePdf(drawn.xyz) / drawn.w - 1.0);
}

#version 450
#extension GL_GOOGLE_include_directive : require
// Generates and animates the benchmark workloads. A light is a function of its index, the seed and the time.
#include "../compute/hash.glsl"
#include "light_store.glsl"
#include "workload_types.h"
layout(local_size_x = 256) in;

layout(push_constant) uniform Push {
    WorkloadInfo workload;
};
layout(std430) readonly buffer Triangles {
    AliasTriangle triangles[];
};

// A triangle wave from 0 to 1 and back, so that uniformly distributed phases give uniformly distributed values.
vec3 evaluateTriangleWave(vec3 phase) {
    return abs(2.0 * fract(phase / 2.0 + 0.5) - 1.0);
}

// Samples the unit sphere uniformly. The azimuth is derived from an angle in [0, pi / 2], where computePreciseSine is
// valid.
vec3 sampleLightDirection(inout uint state) {
    vec3 u = random3(state);
    float height = 2.0 * u.x - 1.0;
    vec2 sinCos = computePreciseSine(vec2(u.y, 1.0 - u.y) * kPi / 2.0);
    return vec3(sqrt(1.0 - height * height) *
                    vec2(2.0 * sinCos.y * sinCos.y - 1.0, 2.0 * sinCos.x * sinCos.y * sign(u.z - 0.5)),
                height);
}

vec3 samplePositionInBounds(inout uint state) {
    float speed = min(workload.range, getMaxComponent(workload.boundsSize) / 20.0);
    vec3 start = random3(state);
    vec3 velocity = (random3(state) - 0.5) * speed;
    return workload.boundsMin +
           workload.boundsSize * evaluateTriangleWave(start + velocity * workload.time / workload.boundsSize);
}

vec3 samplePositionOnSurface(inout uint state) {
    uint triangleIndex = hash(state) % workload.triangles;
    vec3 u = random3(state);
    AliasTriangle triangle = triangles[triangleIndex];
    if (u.z >= triangle.keepProbability)
        triangle = triangles[triangle.alias];
    vec2 weights = u.x + u.y > 1.0 ? 1.0 - u.xy : u.xy;
    vec3 anchor = triangle.a + weights.x * (triangle.b - triangle.a) + weights.y * (triangle.c - triangle.a);

    // The light moves within the largest cube that fits in a sphere of half its range.
    vec3 start = random3(state);
    vec3 velocity = random3(state) - 0.5;
    return anchor + (evaluateTriangleWave(start + velocity * workload.time) - 0.5) * workload.range / sqrt(3.0);
}

// Returns a colour of any hue and of low to high saturation, with a warm mean.
vec3 sampleLightColor(inout uint state) {
    vec3 hue = clamp(abs(fract(random(state) + vec3(0, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    vec3 color = mix(vec3(1), hue * hue, mix(0.55, 0.95, random(state)));
    return color * vec3(1.45, 1.05, 1.0) / (color.r + color.g + color.b);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= workload.count)
        return;
    uint state = hash(index + hash(workload.seed));

    Light light;
    light.range = workload.range;
    if (workload.mixedRanges != 0u)
        light.range *= min(pow(random(state), -1.0 / 3.0), 32.0) / 2.25;
    if (workload.triangles > 0u)
        light.position = samplePositionOnSurface(state);
    else
        light.position = samplePositionInBounds(state);
    if (workload.writesEmission == 0u) {
        placeLight(workload.first + index, light.position, light.range);
        return;
    }

    light.intensity = sampleLightColor(state) * workload.intensityPerRangeSquared * light.range * light.range;
    light.direction = sampleLightDirection(state);
    light.outerDegrees = index % 2u == 0u ? 180.0 : mix(15.0, 135.0, random(state));
    light.innerDegrees = 0.7 * light.outerDegrees;
    storeLight(workload.first + index, light);
}

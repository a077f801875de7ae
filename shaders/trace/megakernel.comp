#version 450
#extension GL_GOOGLE_include_directive : require
// Each thread traces all of one pixel's paths in the sample batch. It regenerates a path as soon as one terminates, so
// it never waits for a longer path in another thread.
layout(local_size_x = 64) in;
#include "path.glsl"
#include "shadows.glsl"
#include "sums.glsl"

void main() {
    uvec2 pixel = getBandPixel(gl_GlobalInvocationID.x);
    SampleId id = makeSampleId(pixel, batch.firstSample);
    Sums sums = kZeroSums;
    Path path;
    vec3 radiance;
    uint bounce = 0u;
    while (id.number - batch.firstSample < batch.samples) {
        if (bounce == 0u) {
            path = startPath(pixel, id);
            radiance = vec3(0);
        }
        float distance;
        Hit hit = closestHit(makePathRay(path, id, bounce), distance);
        Sums contribution;
        PathVertex vertex;
        bool isActive = processHit(path, hit, bounce, contribution, vertex);
        radiance += contribution.radiance;
        if (bounce == 0u)
            addGuides(sums, contribution);
        if (isActive) {
            ShadowRay shadow;
            isActive = shadeVertex(path, vertex, id, bounce, shadow);
            if (shadow.light != vec3(0))
                radiance += traceShadowRay(shadow);
        }

        bounce = isActive ? bounce + 1u : 0u;
        if (!isActive) {
            addRadiance(sums, radiance);
            ++id.number;
        }
    }
    addToPixel(gl_GlobalInvocationID.x, sums);
}

#version 450
#extension GL_GOOGLE_include_directive : require
// The reference: every light of a batch is tested at every pixel.
#include "forward.glsl"

layout(std140) uniform Batch {
    uint batchFirst;
    uint batchEnd;
};

void findAssignedLights(vec3 position, vec3 normal) {}

vec3 shadeAssignedLights(Surface surface) {
    vec3 radiance = vec3(0);
    for (uint place = batchFirst; place < batchEnd; ++place) {
        uint light;
        vec4 sphere = activeSphere(place, light);
        if (sphere.w > 0.0 && mayLight(sphere, surface.position, surface.vertexNormal)) {
            Incidence incidence = incidenceFrom(light, surface.position, kUncapped);
            radiance += reflectance(surface, incidence.toLight) * incidence.illuminance;
        }
    }
    return radiance;
}

Cluster describeCluster(Surface surface) {
    return Cluster(0u, 0u, countActiveLights(), 0.0);
}

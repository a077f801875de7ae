// Path tracing of diffuse interreflection in a voxel grid.
#ifndef MYRIAD_VOXEL_DIFFUSE_PATH_GLSL
#define MYRIAD_VOXEL_DIFFUSE_PATH_GLSL
#include "../../lighting/sampler/sample.glsl"
#include "../../voxel/face_offset.glsl"
#include "../../voxel/materials.glsl"
#include "../../voxel/traversal.glsl"
#include "../environment.glsl"
#include "voxel_space.glsl"

// Returns a cosine-weighted direction around the axis-aligned `normal`, from the uniform random numbers `u`.
vec3 sampleCosineDirection(vec3 normal, vec2 u) {
    vec2 diskPoint = sqrt(u.x) * vec2(cos(2.0 * kPi * u.y), sin(2.0 * kPi * u.y));
    return normal * sqrt(max(1.0 - u.x, 1e-6)) + normal.yzx * diskPoint.x + normal.zxy * diskPoint.y;
}

// Estimates direct lighting from one sampled punctual light and all directional lights. `point` is in voxels.
vec3 estimateDirectRadiance(vec3 point, Surface surface, inout uint seed) {
    LightSample light = sampleLights(surface.position, surface.normal, seed);
    vec3 radiance = vec3(0);
    for (uint i = 0u;; ++i) {
        if (light.distance > 0.0 && dot(light.toLight, surface.normal) > 0.0 &&
            !(light.castsShadows &&
              anyVoxel(VoxelRay(point, light.distance * frame.raySpace.unitsPerMetre, light.toLight, 0.0))))
            radiance += reflectance(surface, light.toLight) * light.illuminance;
        if (i == frame.directionalCount)
            return radiance;
        DirectionalLight directional = frame.directionalLights[i];
        light = LightSample(directional.toLight, kMaxMetres, directional.illuminance, directional.castsShadows != 0u);
    }
}

// Returns the radiance incident at `point`, in voxels, from `direction`. After `bounces` bounces, the last ray gathers
// only the environment and emission.
vec3 traceDiffusePath(vec3 point, vec3 direction, uint bounces, inout uint seed) {
    const float kEnvironmentRoughness = 0.25; // Prefiltering widens a panorama's sun, which few rays would hit.
    vec3 radiance = vec3(0);
    vec3 throughput = vec3(1);
    for (uint bounce = 0u;; ++bounce) {
        VoxelHit hit = closestVoxel(VoxelRay(point, kNoReach, direction, 0.0));
        if (hit.distance < 0.0)
            return radiance + throughput * sampleEnvironment(direction, kEnvironmentRoughness);
        vec4 material = getMaterial(hit.voxel);
        radiance += throughput * material.rgb * material.a;
        if (bounce == bounces || hit.distance == 0.0)
            return radiance;

        vec3 normal = getFaceNormal(hit.face);
        point = offsetFromFace(point + hit.distance * direction, normal);
        Surface surface = makeSurface((point - frame.raySpace.poolOrigin) / frame.raySpace.unitsPerMetre, normal,
                                      normal, -direction, plainMaterial(material.rgb, 0.0, 1.0));
        radiance += throughput * estimateDirectRadiance(point, surface, seed);
        throughput *= computeDiffuseAlbedo(surface) + computeSpecularAlbedo(surface);
        direction = sampleCosineDirection(normal, random3(seed).xy);
    }
}

#endif

// Estimates the light that a cell's surface reflects from an emitter to the eye, for ranking.
#ifndef MYRIAD_BUDGET_IMPORTANCE_GLSL
#define MYRIAD_BUDGET_IMPORTANCE_GLSL
#include "../brdf.glsl"
#include "cell_surface.glsl"

// Returns the maximum cone factor within the angle whose sine is `sine` around the unit vector `outward`.
float computeConeBound(Cone cone, vec3 outward, float sine) {
    float cosine = sqrt(max(1.0 - sine * sine, 0.0));
    float axisCosine = dot(cone.axis, outward);
    if (sine >= 1.0 || axisCosine >= cosine)
        return 1.0;
    return computeConeFactorFromVersine(cone, 1.0 - axisCosine * cosine -
                                                  sqrt(max(1.0 - axisCosine * axisCosine, 0.0)) * sine);
}

// Returns the specular radiance per unit of irradiance, relative to the diffuse radiance of a grey surface. A depth
// buffer has no roughness, so this assumes the worst case: at an angle t between the normal and the half vector, GGX's
// distribution is maximal for an alpha of t, where it is 1 / (4 pi t^2).
float estimateHighlight(CellSurface surface, vec3 toLight, float angularRadius) {
    const float kMinAlphaSquared = 0.003;
    const float kInverseAlbedoScale = 0.2; // 1 / (16 albedo), for an albedo of 0.3.
    vec3 halfVector = normalize(toLight + surface.toEye + 1e-12);
    vec4 cosines = halfVector * surface.normals;
    float cosine = max(max(cosines.x, cosines.y), max(cosines.z, cosines.w));
    float angleSquared = 1.0 - cosine * abs(cosine) + angularRadius * angularRadius / 4.0 + kMinAlphaSquared;
    float fresnel = mix(0.04, 1.0, computeSchlickWeight(clamp(dot(halfVector, toLight), 0.0, 1.0)));
    return kInverseAlbedoScale * fresnel / (angleSquared * max(dot(surface.meanNormal, surface.toEye), 0.1));
}

struct Importance {
    float diffuse;       // Approximate maximum irradiance in the cell, summed over the colour channels.
    float reflected;     // The same with the highlight.
    float angularRadius; // The cell's angular radius as seen from the emitter, at most 1.
};

Importance computeImportance(CellSurface surface, Emitter emitter) {
    vec3 toLight = emitter.sphere.xyz - surface.bounds.xyz;
    float distanceSquared = dot(toLight, toLight) + 1e-30;
    float inverseDistance = inversesqrt(distanceSquared);
    toLight *= inverseDistance;
    float radius = surface.bounds.w;
    float angularRadius = min(radius * inverseDistance, 1.0);

    float minDistance = max(distanceSquared * inverseDistance - radius, 0.0);
    float illuminance = dot(unpackIntensity(emitter.emission), vec3(1)) *
                        window(minDistance * minDistance, emitter.sphere.w * emitter.sphere.w) /
                        (distanceSquared + radius * radius / 4.0 + emitter.variance);
    if (isSpot(emitter.emission))
        illuminance *= computeConeBound(unpackCone(emitter.emission), -toLight, angularRadius);

    // A normal map can turn the surface towards a grazing light. A light behind the samples keeps some importance, as
    // the surface between them may face it.
    const float kGrazingCosine = 0.05;
    float minCosine = surface.isFlat ? 1e-3 : 0.2;
    vec4 cosines = toLight * surface.normals;
    float cosine = surface.normals[0] == vec3(0) ? 1.0 : max(max(cosines.x, cosines.y), max(cosines.z, cosines.w));
    float diffuse = illuminance * max(cosine + kGrazingCosine * step(0.0, cosine), minCosine);
    return Importance(diffuse, diffuse * (1.0 + estimateHighlight(surface, toLight, angularRadius)), angularRadius);
}

#endif

// A thin-lens camera. The pixel filter and the aperture are importance sampled, so all samples have equal weight and
// each contributes to one pixel.
#ifndef MYRIAD_CAMERA_GLSL
#define MYRIAD_CAMERA_GLSL
#include "../lighting/light.glsl"
#include "alias_table.glsl"
#include "frame.glsl"
#include "sobol.glsl"

uniform usampler2D apertureTexels; // An alias table whose payloads are colors.

const uint kPixelDimension = 0u;
const uint kLensDimension = 1u;
const uint kApertureDimension = 2u;
const uint kCameraDimensions = 3u;

struct CameraRay {
    vec3 origin;
    vec3 direction;
    vec3 tint;
};

vec2 getUnitCirclePoint(float turns) {
    float angle = 2.0 * kPi * (turns - round(turns));
    return vec2(cos(angle), sin(angle));
}

// Samples `pixelFilter` and returns an offset from the pixel center.
vec2 samplePixelFilter(uint pixelFilter, vec2 random) {
    const float kSigma = 0.5;
    const float kRadius = 2.0;
    if (pixelFilter != kGaussianFilter)
        return pixelFilter == kBoxFilter ? random - 0.5 : vec2(0);
    float truncatedMass = 1.0 - exp(-0.5 * kRadius * kRadius / (kSigma * kSigma));
    return kSigma * sqrt(max(-2.0 * log(1.0 - truncatedMass * random.x), 0.0)) * getUnitCirclePoint(random.y);
}

// Samples a regular polygon of `blades` sides, inscribed in the unit circle with a vertex at the top. If `blades` is 0,
// samples the unit disk.
vec2 sampleAperturePolygon(uint blades, vec2 random) {
    if (blades == 0u)
        return sqrt(random.x) * getUnitCirclePoint(random.y);
    float blade = random.y * float(blades);
    vec2 ends = (floor(blade) + vec2(0, 1)) / float(blades) - 0.25;
    return sqrt(random.x) * mix(getUnitCirclePoint(ends.x), getUnitCirclePoint(ends.y), fract(blade));
}

// Samples a point on the lens, in units of the lens radius with y down.
vec2 sampleLens(PathCamera camera, SampleId id, out vec3 tint) {
    vec2 random = sampleSobol2d(id, kLensDimension);
    vec2 point = sampleAperturePolygon(camera.blades, random);
    tint = vec3(1);
    if (camera.apertureSize.x != 0u) {
        uvec2 size = camera.apertureSize;
        uint texel = sampleAliasTable(apertureTexels, size.x * size.y, sampleSobolBits(id, kApertureDimension));
        uvec2 color = loadEntry(apertureTexels, texel).zw;
        tint = vec3(unpackHalf2x16(color.x), uintBitsToFloat(color.y));
        point = (2.0 * (vec2(texel % size.x, texel / size.x) + random) - vec2(size)) / float(max(size.x, size.y));
    }
    vec2 rotation = getUnitCirclePoint(camera.apertureAngle / (2.0 * kPi));
    return mat2(rotation, -rotation.y, rotation.x) * point;
}

CameraRay generateCameraRay(uvec2 pixel, SampleId id) {
    PathCamera camera = pathFrame.camera;
    mat2x3 film = mat2x3(camera.right, camera.down);
    vec2 onFilm = vec2(pixel) + 0.5 - camera.imageCenter +
                  samplePixelFilter(camera.pixelFilter, sampleSobol2d(id, kPixelDimension));
    vec3 filmOffset = film * (onFilm * camera.pixelWidth);
    CameraRay ray = CameraRay(camera.eye, camera.forward, vec3(1));
    if (camera.orthographic != 0u)
        ray.origin += filmOffset;
    else
        ray.direction += filmOffset;
    if (kHasLens != 0u) {
        // With this sign, a light beyond the focal plane shows the aperture upright.
        vec3 onLens = film * (sampleLens(camera, id, ray.tint) * camera.lensRadius);
        ray.origin += onLens;
        ray.direction -= onLens / camera.focusDistance;
    }
    ray.origin += ray.direction * pathFrame.nearDistance;
    ray.direction = normalize(ray.direction);
    return ray;
}

#endif

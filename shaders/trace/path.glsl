// One path segment, from a hit to the next ray: `processHit`, then `shadeVertex`. The megakernel and the wavefront
// kernels share this code.
#ifndef MYRIAD_PATH_GLSL
#define MYRIAD_PATH_GLSL
#include "camera.glsl"
#include "direct_light.glsl"
#include "path_state.glsl"

// The sampler dimensions of one bounce.
const uint kChoicesDimension = 0u; // Lobe selection and Russian roulette.
const uint kDirectionDimension = 1u;
const uint kLightDimension = 2u; // Light sampling uses two dimensions.
const uint kBounceDimensions = 4u;

const uint kFirstRouletteBounce = 2u;

// A surface interaction along a path.
struct PathVertex {
    SurfacePoint point;
    MaterialSample materialSample;
    bool front;
};

Path startPath(uvec2 pixel, SampleId id) {
    CameraRay ray = generateCameraRay(pixel, id);
    return Path(ray.origin, kDeltaPathPdf, ray.direction, ray.tint, kNone);
}

// Returns the MIS weight of a BSDF-sampled ray that hits a light. `lightPdf` is the PDF of sampling that light
// directly.
float computeBsdfMisWeight(Path path, float lightPdf) {
    return path.pdf > 0.0 ? powerHeuristic(path.pdf, lightPdf) : 1.0;
}

vec3 computeMediumTransmittance(uint medium, float distance) {
    return kHasTransmission == 0u || medium == kNone ? vec3(1) : exp(-min(loadAbsorption(medium) * distance, 80.0));
}

// Returns the medium of a ray that leaves `point` in `direction`. Volumes do not nest: exiting one gives kNone.
uint getNextMedium(vec3 direction, SurfacePoint point, MaterialSample materialSample, uint medium) {
    if (materialSample.ior == 0.0)
        return medium;
    return dot(direction, point.faceNormal) < 0.0 ? point.material : kNone;
}

// Samples the next ray and applies Russian roulette. Returns whether the path continues.
bool sampleNextRay(inout Path path, SurfacePoint point, Bsdf bsdf, SampleId id, uint dimension, uint bounce) {
    vec2 choices = sampleSobol2d(id, dimension + kChoicesDimension);
    BsdfSample next = sampleBsdf(bsdf, choices.x, sampleSobol2d(id, dimension + kDirectionDimension));
    if (!isHemisphereConsistent(point, bsdf.surface, next.direction)) {
        if (next.pdf > 0.0)
            return false;
        next.direction = reflect(next.direction, point.faceNormal); // Avoids a black rim on curved mirrors.
    }
    path.origin = leaving(point, next.direction);
    path.direction = next.direction;
    path.pdf = next.pdf == 0.0 && path.pdf == kDeltaPathPdf ? kDeltaPathPdf : next.pdf;
    path.throughput *= next.weight;

    float maxThroughput = getMaxComponent(path.throughput);
    float survival = bounce < kFirstRouletteBounce ? 1.0 : min(sqrt(maxThroughput), 1.0);
    path.throughput /= survival;
    return maxThroughput > 0.0 && choices.y < survival;
}

// Returns the UV derivatives with respect to the pixel position at a primary hit, from ray differentials (Igehy 1999).
mat2x4 computeUvDerivatives(Hit hit, SurfacePoint point, Path path) {
    PathCamera camera = pathFrame.camera;
    float width =
        camera.pixelWidth * (camera.orthographic != 0u ? 1.0 : dot(point.position - camera.eye, camera.forward));
    SurfacePoint second = pointOf(Hit(hit.weights + vec2(1, 0), hit.triangle, hit.instance));
    SurfacePoint third = pointOf(Hit(hit.weights + vec2(0, 1), hit.triangle, hit.instance));
    vec3 toSecond = second.position - point.position;
    vec3 toThird = third.position - point.position;
    mat2x3 weightsFromShift = mat2x3(cross(toThird, path.direction), cross(path.direction, toSecond));
    float area = dot(weightsFromShift[0], toSecond);
    if (abs(area) < 1e-30)
        return mat2x4(0);
    return mat2x4(second.uvs - point.uvs, third.uvs - point.uvs) *
           mat2(camera.right * weightsFromShift, camera.down * weightsFromShift) * (width / area);
}

// Writes the emitted radiance and the denoiser guides at `hit` to `contribution`. Returns whether the path continues.
bool processHit(inout Path path, Hit hit, uint bounce, out Sums contribution, out PathVertex vertex) {
    contribution = kZeroSums;
    if (hit.triangle == kNone) {
        EnvironmentSample light = evaluateEnvironment(path.direction);
        contribution.radiance = path.throughput * light.radiance *
                                (bounce == 0u ? pathFrame.backdrop : computeBsdfMisWeight(path, light.pdf));
        return false;
    }

    SurfacePoint point = pointOf(hit);
    MaterialSample materialSample = sampleMaterialAt(point, kFiltersMaps != 0u && kHasMaps != 0u && bounce == 0u
                                                                ? computeUvDerivatives(hit, point, path)
                                                                : mat2x4(0));
    bool front = dot(path.direction, point.faceNormal) < 0.0;
    float travelled = distance(path.origin, point.position);
    float clipped = bounce == 0u ? pathFrame.nearDistance / dot(path.direction, pathFrame.camera.forward) : 0.0;
    vertex = PathVertex(alignWithRay(point, path.origin, path.direction), materialSample, front);
    contribution = Sums(vec3(0), 0.0, materialSample.material.baseColor, 1.0,
                        front ? materialSample.normal : -materialSample.normal, clipped + travelled);
    // A camera may start inside a volume.
    path.throughput *=
        computeMediumTransmittance(!front && materialSample.ior > 0.0 ? point.material : path.medium, travelled);

    if (materialSample.unlit) { // An unlit material is visible but illuminates nothing.
        contribution.radiance =
            path.pdf == kDeltaPathPdf ? path.throughput * materialSample.material.baseColor : vec3(0);
        return false;
    }
    if (kHasEmitters != 0u)
        contribution.radiance = path.throughput * evaluateEmission(point, front) *
                                computeBsdfMisWeight(path, computeEmitterPdf(point, path.direction, travelled));
    if (contribution.radiance != vec3(0))
        contribution.distance = -contribution.distance;
    return bounce <= pathFrame.bounces;
}

// Samples direct lighting into `shadow`, whose `light` is zero if there is none, and samples the next ray. Returns
// whether the path continues.
bool shadeVertex(inout Path path, PathVertex vertex, SampleId id, uint bounce, out ShadowRay shadow) {
    SurfacePoint point = vertex.point;
    MaterialSample materialSample = vertex.materialSample;
    uint dimension = kCameraDimensions + bounce * kBounceDimensions;
    uint seed = makeRandomSeed(id, dimension);
    float side = vertex.front ? 1.0 : -1.0;
    // Light sampling has the highest register pressure, so it runs before the BSDF is live.
    DirectLightSamples candidates =
        sampleLightCandidates(point, materialSample, side, id, dimension + kLightDimension, seed);
    Bsdf bsdf = makeBsdf(materialSample, side * point.vertexNormal, side * materialSample.normal, -path.direction,
                         vertex.front, random(seed));

    DirectLightSample direct = sampleDirectLight(point, bsdf, candidates, seed);
    vec3 mediumTransmittance = computeMediumTransmittance(
        getNextMedium(direct.direction, point, materialSample, path.medium), direct.distance);
    shadow = ShadowRay(Ray(leaving(point, direct.direction), direct.distance, direct.direction, hash(seed + 1u) << 1),
                       path.throughput * direct.light * mediumTransmittance, direct.pdf == 0.0);

    bool isActive = sampleNextRay(path, point, bsdf, id, dimension, bounce);
    path.medium = getNextMedium(path.direction, point, materialSample, path.medium);
    return isActive;
}

#endif

#pragma once

#include <myriad/scene/scene.h>

// Small scenes and sets of lights that are the same on every machine.
namespace myriad::parity {

/// Uniform numbers from a seed. The standard library's distributions differ from one implementation to the next.
class Rng {
public:
    explicit Rng(uint32_t seed) : state_(seed) {}

    uint32_t word();
    double between(double low, double high) { return low + (high - low) * word() / 4294967296.0; }
    dvec3 within(const Bounds& box);
    /// A unit vector.
    dvec3 direction();

private:
    uint64_t state_;
};

/// Adds a parallelogram with a material of its own. It faces along cross(u, v).
void addQuad(Scene& scene, const dvec3& corner, const vec3& u, const vec3& v, const Material& material = {});

/// Returns a floor and a row of panels in front of the sky, with a camera and no lights. The panels are blended,
/// transmissive, alpha-tested, unlit and metallic, with vertex colours and UV transforms.
Scene createShowroom();

/// Returns an upright ribbon on a floor, with a sun and a camera. Its clip bends it at a joint and widens it with a
/// morph target.
Scene createRibbon();

/// Returns `count` point and spot lights in `box`, with varied cone angles and ranges log-uniform in `ranges`.
std::vector<Light> createRandomLights(uint32_t count, const Bounds& box, dvec2 ranges, uint32_t seed = 1);

} // namespace myriad::parity

#pragma once

#include "support/files.h"
#include "support/rendering.h"

#include <myriad/trace/path_tracer.h>

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {

/// From -1 to 1, with flat faces that look outwards.
Mesh createCube();
/// A unit sphere of flat triangles, from a cube with each side cut into `subdivisions` x `subdivisions`.
Mesh createSphere(int subdivisions);

void addMesh(Scene& scene, Mesh mesh, const Material& material, const dmat4& worldFromMesh = dmat4(1));
/// Moves all instances and cameras.
Scene transformScene(Scene scene, const dmat4& change);

Material createLambertian(const vec3& albedo);
vec3 computeMean(const Image& image);

/// An orthographic view down -Z, of a square around the origin.
Camera createOrthoCamera(double width);

class TraceTest : public RenderTest {
protected:
    /// Path traces `scene` with its own lights.
    Image trace(const Scene& scene, const PathShot& shot, const PathTracerDesc& desc, uint32_t samples);
};

} // namespace myriad::test

#include "support/rendering.h"

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {
namespace {

class Instancing : public RenderTest {
protected:
    /// One mesh of all the instances' triangles, which culling cannot take apart.
    static Scene flattenInstances(const Scene& scene) {
        Scene flat = scene;
        flat.instances = {{}};
        Mesh& whole = flat.meshes[0] = {};
        for (const Instance& instance : scene.instances) {
            const Mesh& mesh = scene.meshes[instance.mesh];
            const glm::dmat3 linear = instance.worldFromMesh;
            for (const uint32_t index : mesh.indices)
                whole.indices.push_back(index + static_cast<uint32_t>(whole.vertices.size()));
            if (glm::determinant(linear) < 0)
                std::reverse(whole.indices.end() - std::ssize(mesh.indices), whole.indices.end());
            for (const Vertex& vertex : mesh.vertices)
                whole.vertices.push_back({instance.worldFromMesh * dvec4(vertex.position, 1),
                                          glm::normalize(dvec3(vertex.normal) * glm::inverse(linear))});
        }
        return flat;
    }

    /// Squares all around the origin, turned, stretched and mirrored.
    static Scene createScatteredQuads(uint32_t count) {
        Scene scene{.directionalLights = {{.direction = {1, -2, -1}}}};
        parity::addQuad(scene, dvec3(0), {1, 0, 0.5}, {0, 1, 0});
        scene.instances.resize(count);
        parity::Rng rng(1);
        for (Instance& instance : scene.instances) {
            const dmat4 moved = glm::translate(dmat4(1), rng.within({dvec3(-30), dvec3(30)}));
            const dmat4 rotated = glm::rotate(moved, 2.0, rng.within({dvec3(-1), dvec3(1)}));
            instance.worldFromMesh = glm::scale(rotated, rng.within({dvec3(-3), dvec3(3)}));
        }
        return scene;
    }
};

TEST_P(Instancing, TenThousandCulledInstancesLookLikeOneMesh) {
    const Scene scene = createScatteredQuads(10'000);
    for (const char* view : {"--eye 0,0,0 --target 1,0.2,-1", "--eye 3,1,0 --target 0,9,1 --fov 150",
                             "--eye 0,0,9 --target 2,1,0 --ortho 20"}) {
        const Image whole = render(flattenInstances(scene), view).image;
        EXPECT_GT(computeEnergy(whole), 500) << view;
        EXPECT_LT(compareImages(render(scene, view).image, whole).meanError, 0.002) << view;
    }
}

TEST_P(Instancing, BatchesVisibleInstancesAndCullsTheRest) {
    const GpuScene scene(device, createScatteredQuads(10'000));
    DrawList list(device, scene, {});
    list.followScene();
    list.setView(View(Camera(), {64, 64}, scene.bounds()));
    list.getCuller().selectUnoccluded();
    ASSERT_EQ(list.getOpaqueDraws().size(), 2); // The plain ones and the mirrored ones.
    const size_t drawn = list.readPrimitiveCount() / 2;
    EXPECT_GT(drawn, 500); // The view holds an eighteenth of the cube.
    EXPECT_LT(drawn, 1000);
}

ON_EVERY_API(Instancing);

} // namespace
} // namespace myriad::test

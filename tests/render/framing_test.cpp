#include "cases/scenes.h"
#include "parity/inputs.h"

#include <myriad/scene/framing.h>
#include <myriad/scene/load.h>
#include <myriad/scene/main_bounds.h>

#include <glm/ext/matrix_transform.hpp>
#include <gtest/gtest.h>

namespace myriad::test {
namespace {

Scene createBoxScene(const Bounds& box) {
    Scene scene;
    app::addBox(scene, box, {});
    return scene;
}

/// Four walls that face inwards, on a floor.
Scene createOpenContainer(const vec3& size) {
    Scene scene;
    const vec3 up(0, size.y, 0);
    parity::addQuad(scene, {0, 0, 0}, {size.x, 0, 0}, up);
    parity::addQuad(scene, {size.x, 0, 0}, {0, 0, size.z}, up);
    parity::addQuad(scene, {size.x, 0, size.z}, {-size.x, 0, 0}, up);
    parity::addQuad(scene, {0, 0, size.z}, {0, 0, -size.z}, up);
    parity::addQuad(scene, {0, 0, size.z}, {size.x, 0, 0}, {0, 0, -size.z});
    return scene;
}

Camera computeFraming(const Scene& scene) {
    return frameScene(scene, {}, 1.5);
}

TEST(Framing, IgnoresStrayGeometry) {
    const Scene clean = createBoxScene({{-5, -3, -5}, {5, 3, 5}});
    Scene strays = clean;
    parity::addQuad(strays, {2000, 0, 0}, {0.02, 0, 0}, {0, 0.02, 0});
    EXPECT_EQ(computeFraming(strays), computeFraming(clean));
    parity::addQuad(strays, {0, -3e9, 1e7}, {1, 0, 0}, {0, 1, 0});
    EXPECT_EQ(computeFraming(strays), computeFraming(clean));

    Scene spike = clean;
    Mesh& mesh = spike.meshes[0];
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {{{1, 1, 1}}, {{1.1, 1, 1}}, {{0, 9000, 0}}, {{-700, 0, 0}}});
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2});
    EXPECT_EQ(computeFraming(spike), computeFraming(clean));
}

TEST(Framing, IgnoresTheOutliersOfAPointCloud) {
    Scene scene{.meshes = {{.topology = Mesh::Topology::Points}}, .instances = {{}}, .materials = {{}}};
    const auto addPoint = [&mesh = scene.meshes[0]](const dvec3& position) {
        mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({position});
    };
    parity::Rng rng(1);
    for (int i = 0; i < 2000; ++i)
        addPoint(rng.within({dvec3(-1), dvec3(1)}));
    const Camera expected = computeFraming(scene);
    for (int i = 0; i < 10; ++i)
        addPoint(rng.direction() * rng.between(100, 5000));
    EXPECT_EQ(computeFraming(scene), expected);
}

TEST(Framing, IgnoresZeroScaleInstances) {
    Scene scene = createBoxScene({dvec3(0), dvec3(1)});
    const Camera expected = computeFraming(scene);
    for (int count = 0; count < 12; ++count) {
        scene.instances.push_back({.worldFromMesh = glm::scale(glm::translate(dmat4(1), {3, count, 0}), dvec3(0))});
        EXPECT_EQ(computeFraming(scene), expected) << count;
    }
}

TEST(Framing, KeepsThinAndDistantPartsThatBelongToTheModel) {
    Scene scene = createBoxScene({dvec3(0), dvec3(0.3)});
    app::addBox(scene, {{0.1, 0, 0.1}, {0.13, 10, 0.13}}, {});
    EXPECT_NEAR(computeMainBounds(scene).max.y, 10, 1e-5);
    app::addBox(scene, {dvec3(900), dvec3(900.3)}, {});
    EXPECT_NEAR(computeMainBounds(scene).max.y, 900.3, 1e-5);

    const Scene atrium = loadScene("atrium");
    EXPECT_EQ(computeMainBounds(atrium).min, atrium.bounds().min);
    EXPECT_EQ(computeMainBounds(atrium).max, atrium.bounds().max);
}

TEST(Framing, PlacesTheCameraInsideOnlyRoomSizedInteriors) {
    const auto isInside = [](const vec3& size) {
        const Scene scene = createOpenContainer(size);
        return scene.bounds().contains(computeFraming(scene).eye);
    };
    EXPECT_TRUE(isInside({6, 2.5, 4}));
    EXPECT_FALSE(isInside({0.3, 0.1, 0.2}));
    EXPECT_FALSE(isInside({6, 0.6, 4}));
    EXPECT_FALSE(isInside({0.4, 2.5, 0.4}));
}

} // namespace
} // namespace myriad::test

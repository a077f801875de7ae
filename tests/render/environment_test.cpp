#include "support/files.h"
#include "support/rendering.h"

#include <myriad/core/image_file.h>

namespace myriad::test {
namespace {

/// +Y is at a panorama's top, -Z in its middle, and +X to the right of that.
dvec3 getTexelDirection(const uvec2& texel, const uvec2& size) {
    const double longitude = 2 * kPi * ((texel.x + 0.5) / size.x - 0.5);
    const double latitude = kPi * (0.5 - (texel.y + 0.5) / size.y);
    return {std::cos(latitude) * std::sin(longitude), std::sin(latitude), -std::cos(latitude) * std::cos(longitude)};
}

Image createPanorama(uvec2 size, const std::function<dvec3(const dvec3&)>& radiance) {
    Image image(size);
    for (uint32_t y = 0; y < size.y; ++y)
        for (uint32_t x = 0; x < size.x; ++x)
            image.at(x, y) = vec4(radiance(getTexelDirection({x, y}, size)), 1);
    return image;
}

/// Returns the outgoing radiance of a white Lambertian surface for each of `normals`.
std::vector<dvec3> integrateDiffuse(const Image& panorama, const std::vector<dvec3>& normals) {
    std::vector<dvec3> sums(normals.size(), dvec3(0));
    for (uint32_t y = 0; y < panorama.size.y; ++y) {
        for (uint32_t x = 0; x < panorama.size.x; ++x) {
            const dvec3 direction = getTexelDirection({x, y}, panorama.size);
            const double solidAngle =
                2 * kPi * kPi * std::hypot(direction.x, direction.z) / static_cast<double>(panorama.pixels.size());
            for (size_t i = 0; i < normals.size(); ++i)
                sums[i] += dvec3(panorama.at(x, y)) * std::max(glm::dot(normals[i], direction), 0.0) * solidAngle / kPi;
        }
    }
    return sums;
}

class Environments : public RenderTest {
protected:
    Image renderWithEnvironment(const Image& panorama, const Scene& scene, const std::string& arguments) {
        const app::Options options = parseOptions("--environment 1,1,1 " + arguments);
        app::SceneContext sceneContext(device, scene, options);
        app::ViewContext viewContext(sceneContext, options);
        sceneContext.scene.setEnvironment({vec3(1), std::make_shared<const Image>(panorama)});
        viewContext.renderFrames(1);
        return viewContext.view.readLinear();
    }

    /// A pixel for each normal, seen from +Z.
    std::vector<vec4> renderSwatches(const Image& panorama, const Material& material,
                                     const std::vector<dvec3>& normals) {
        Scene scene;
        double x = -0.5 * static_cast<double>(normals.size());
        for (const dvec3& normal : normals) {
            parity::addQuad(scene, {x++, -0.5, 0}, {1, 0, 0}, {0, 1, 0}, material);
            for (Vertex& vertex : scene.meshes.back().vertices)
                vertex.normal = normal;
        }
        const std::string view = fmt::format("--size {}x1 --ortho 1 --eye 0,0,1 --target 0,0,0", normals.size());
        return renderWithEnvironment(panorama, scene, view).pixels;
    }

    /// Returns the maximum error over random normals, as a fraction of the maximum expected radiance.
    double measureDiffuseError(const Image& panorama) {
        parity::Rng rng(1);
        std::vector<dvec3> normals{{0, 1, 0}, {0, -1, 0}, {0, 0, 1}};
        while (normals.size() < 100)
            normals.push_back(glm::normalize(rng.within({dvec3(-1), dvec3(1)})));
        const std::vector<dvec3> expected = integrateDiffuse(panorama, normals);
        const std::vector<vec4> actual = renderSwatches(panorama, {.specular = 0}, normals);
        double worst = 0;
        double brightest = 0;
        for (size_t i = 0; i < normals.size(); ++i) {
            worst = std::max(worst, getMaxComponent(glm::abs(dvec3(actual[i]) - expected[i])));
            brightest = std::max(brightest, getMaxComponent(expected[i]));
        }
        return worst / brightest;
    }
};

TEST_P(Environments, WhitePanoramaEqualsConstantEnvironment) {
    const Scene scene = createRoom();
    const Image constant = render(scene, "--environment 1,1,1").image;
    for (const uvec2 size : {uvec2(1), uvec2(37, 19)}) {
        const Image image = renderWithEnvironment(Image(size, vec4(1)), scene, "");
        EXPECT_LT(compareImages(image, constant).blockError, 0.002) << size.x;
    }
}

TEST_P(Environments, ShowEachDirectionBehindTheSceneAndInAMirror) {
    const auto encodeDirection = [](const dvec3& direction) { return 0.5 + 0.5 * direction; };
    const Image panorama = createPanorama({64, 32}, encodeDirection);
    Scene scene;
    parity::addQuad(scene, {-1, -1, 0}, {2, 0, 0}, {0, 2, 0}, {.metallic = 1, .roughness = 0});
    const auto renderView = [&](const std::string& view) {
        return renderWithEnvironment(panorama, scene, "--size 3x3 --fov 90 " + view);
    };

    const Image ahead = renderView("--eye 0,0,-5 --target 0,0,-6");
    EXPECT_TRUE(isNear(ahead.at(1, 1), encodeDirection({0, 0, -1})));
    EXPECT_TRUE(isNear(ahead.at(2, 0), encodeDirection(glm::normalize(dvec3(2, 2, -3)))));
    const Image acrossTheSeam = renderView("--eye 0,0,5 --target 0,0,6");
    EXPECT_TRUE(isNear(acrossTheSeam.at(1, 1), encodeDirection({0, 0, 1})));
    EXPECT_TRUE(isNear(acrossTheSeam.at(2, 2), encodeDirection(glm::normalize(dvec3(-2, -2, 3)))));
    EXPECT_TRUE(isNear(renderView("--eye 2,-3,6 --target 0,0,0").at(1, 1), encodeDirection(dvec3(-2, 3, 6) / 7.0)));
}

TEST_P(Environments, APerfectMirrorKeepsTheHorizonSharp) {
    const Image sky = createPanorama({128, 64}, [](const dvec3& direction) { return dvec3(direction.y > 0); });
    const std::vector<dvec3> normals{glm::normalize(dvec3(0, 0.015, 1)), glm::normalize(dvec3(0, -0.015, 1))};
    const std::vector<vec4> seen = renderSwatches(sky, {.metallic = 1, .roughness = 0}, normals);
    EXPECT_TRUE(isNear(seen[0], vec3(1)));
    EXPECT_TRUE(isNear(seen[1], vec3(0)));
}

TEST_P(Environments, DiffuseLightMatchesTheIntegralOfASunset) {
    SKIP_WITHOUT_DATA("hdr");
    EXPECT_LT(measureDiffuseError(readImage(getDataDirectory() / "hdr/venice_sunset_1k.hdr")), 0.02);
}

TEST_P(Environments, DiffuseLightMatchesTheIntegralOfASmallSun) {
    for (const dvec3& sun : {dvec3(0.6, 0.48, -0.64), dvec3(0.168, 0.96, 0.224)}) {
        const Image sky = createPanorama({128, 64}, [&](const dvec3& direction) {
            return glm::dot(direction, sun) > 0.999 ? dvec3(1e5, 9e4, 7e4) : dvec3(1, 2, 4);
        });
        EXPECT_LT(measureDiffuseError(sky), 0.04) << "with the sun at a height of " << sun.y;
    }
}

ON_EVERY_API(Environments);

} // namespace
} // namespace myriad::test

#include "support/rendering.h"

namespace myriad::test {

Scene createRoom() {
    Scene scene;
    parity::addQuad(scene, {-4, 0, 4}, {8, 0, 0}, {0, 0, -8}, {.baseColor = {0.7, 0.7, 0.6, 1}, .roughness = 0.8F});
    parity::addQuad(scene, {-4, 0, -4}, {8, 0, 0}, {0, 4, 0}, {.baseColor = {0.6, 0.3, 0.2, 1}, .roughness = 0.6F});
    parity::addQuad(scene, {1, 0, -1}, {1.5, 0, 0.7}, {0.2, 1.5, -0.6}, {.metallic = 1, .roughness = 0.6F});
    scene.cameras.emplace_back(Camera{.eye = {-0.5, 2, 4}}).lookAt({0, 0.5, -1});
    return scene;
}

Scene createRunway() {
    Scene scene;
    parity::addQuad(scene, {-20, 0, 2}, {40, 0, 0}, {0, 0, -400});
    scene.cameras.emplace_back(Camera{.eye = {0, 1.5, 0}}).lookAt({0, 0, -6});
    return scene;
}

double computeEnergy(const Image& image) {
    double sum = 0;
    for (const vec4& pixel : image.pixels)
        sum += pixel.r + pixel.g + pixel.b;
    return sum;
}

double measurePop(const std::array<Image, 2>& before, const std::array<Image, 2>& after) {
    Image predicted = before[0];
    for (size_t i = 0; i < predicted.pixels.size(); ++i)
        predicted.pixels[i] += after[1].pixels[i] - before[1].pixels[i];
    return compareImages(after[0], predicted).blockError;
}

testing::AssertionResult isNear(const vec3& value, const vec3& expected, double tolerance) {
    return testing::AssertionResult(glm::all(glm::lessThanEqual(glm::abs(dvec3(value - expected)), dvec3(tolerance))))
           << fmt::format("{:.4}, {:.4}, {:.4} where {:.4}, {:.4}, {:.4} is expected", value.r, value.g, value.b,
                          expected.r, expected.g, expected.b);
}

app::Options RenderTest::parseOptions(const std::string& arguments) {
    app::Options options = app::parseRenderOptions("--size 128x72 --environment none " + arguments);
    options.prefersFloatTarget = true;
    return options;
}

RenderTest::Frame RenderTest::render(const Scene& scene, const app::Options& options) {
    app::SceneContext sceneContext(device, scene, options);
    app::ViewContext viewContext(sceneContext, options);
    viewContext.renderFrames(options.frames.value_or(1));
    return {viewContext.view.readLinear(), viewContext.view.getRenderer().measure()};
}

RenderTest::Comparison RenderTest::compareWithBrute(const Scene& scene, app::Options options) {
    const Frame frame = render(scene, options);
    options.assign = app::Assign::Brute;
    const Image brute = render(scene, options).image;
    EXPECT_GT(computeEnergy(brute), 0) << "no light reaches what is seen";
    return {compareImages(frame.image, brute), frame.clusters};
}

testing::AssertionResult RenderTest::matchesBrute(const Scene& scene, const std::string& arguments) {
    const Comparison difference = compareWithBrute(scene, arguments);
    return testing::AssertionResult(difference.meanError <= 0.001 && difference.blockError <= 0.005)
           << "mean error " << difference.meanError << ", worst block " << difference.blockError;
}

} // namespace myriad::test

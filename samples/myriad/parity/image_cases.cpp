// Cases that render an image.
#include "cases/lighting_cases.h"
#include "command_line/command_line.h"
#include "parity/cases.h"
#include "parity/inputs.h"
#include "parity/reference.h"
#include "setup/clips.h"
#include "setup/view_context.h"

#include <myriad/scene/load.h>

namespace myriad::parity {
namespace {

const Scene& loadAtrium() {
    static const Scene scene = loadScene("atrium");
    return scene;
}

Outcome renderCase(rhi::Device& device, const Scene& scene, app::Options options, double tolerance) {
    options.size = options.size.value_or(uvec2(192, 108));
    Outcome outcome{.actual = {.image = app::renderLinear(device, scene, options)}, .tolerance = tolerance};
    options.assign = app::Assign::Brute;
    if (tolerance > 0)
        outcome.renderExpected = [&device, scene, options] { return app::renderLinear(device, scene, options); };
    return outcome;
}

} // namespace

Outcome runPlaneCase(rhi::Device& device, const Material& material) {
    Scene scene{.lights = createRandomLights(24, {{-3, 0.2, -4}, {2, 1.5, 1}}, {1, 5}),
                .directionalLights = {{.direction = {1, -2, 1}, .illuminance = {0.1, 0.2, 0.3}}}};
    addQuad(scene, {-20, 0, 20}, {40, 0, 0}, {0, 0, -40}, material);
    Camera& camera = scene.cameras.emplace_back(Camera{.eye = {0.5, 3, 2}, .fovDegrees = 50});
    camera.lookAt({0, 0, -1});

    const uvec2 size(160, 90);
    const dvec3 right = glm::normalize(glm::cross(camera.forward, camera.up));
    const dvec3 up = glm::cross(right, camera.forward);
    const double perPixel = 2 * std::tan(glm::radians(camera.fovDegrees) / 2) / size.y;
    Image expected(size);
    for (uint32_t y = 0; y < size.y; ++y) {
        for (uint32_t x = 0; x < size.x; ++x) {
            const dvec2 onFilm = (dvec2(x, y) + 0.5 - dvec2(size) / 2.0) * perPixel;
            const dvec3 ray = glm::normalize(camera.forward + onFilm.x * right - onFilm.y * up);
            const dvec3 point = camera.eye - ray * camera.eye.y / ray.y;
            expected.at(x, y) = vec4(computeRadiance(scene, material, point, {0, 1, 0}, -ray), 1);
        }
    }
    return {.actual = {.image = app::renderLinear(device, scene, {.size = size})},
            .expected = {.image = expected},
            .tolerance = 0.003};
}

Outcome runImageCase(rhi::Device& device, const std::string& arguments, double tolerance) {
    return renderCase(device, loadAtrium(), app::parseRenderOptions(arguments), tolerance);
}

Outcome runShowroomCase(rhi::Device& device, const std::string& arguments, double tolerance) {
    return renderCase(device, createShowroom(), app::parseRenderOptions(arguments), tolerance);
}

Outcome runAnimationCase(rhi::Device& device) {
    const Scene scene = createRibbon();
    app::Options options = app::parseRenderOptions("--size 96x54 --renderer deferred --shadows on --time 0.7");
    Scene baked = scene;
    app::evaluatePose(scene, options).bake(baked);
    Outcome outcome{.actual = {.image = app::renderLinear(device, scene, options)}, .tolerance = 0.002};
    options.animation = "none";
    outcome.renderExpected = [&device, baked, options] { return app::renderLinear(device, baked, options); };
    return outcome;
}

Outcome runRealisticCase(rhi::Device& device, const std::string& name, const std::string& arguments, double tolerance) {
    const app::LightingCase& lightingCase = app::findLightingCase(name);
    return renderCase(device, lightingCase.createScene(loadAtrium()),
                      lightingCase.apply(app::parseRenderOptions("--size 64x36 " + arguments)), tolerance);
}

} // namespace myriad::parity

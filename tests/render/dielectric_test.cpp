#include "parity/cases.h"
#include "support/rendering.h"

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {
namespace {

class Dielectrics : public RenderTest {
protected:
    /// Returns the radiance of a white wall seen through a two-faced slab, whose instances have the scale `scale`.
    vec3 measureTransmittance(const Material& material, double scale = 1, double degrees = 0) {
        Scene scene;
        const auto side = static_cast<float>(2 / scale);
        parity::addQuad(scene, {-1, -1, 0}, {side, 0, 0}, {0, side, 0}, material);
        parity::addQuad(scene, {-1, -1, -0.1}, {0, side, 0}, {side, 0, 0}, material);
        for (Instance& face : scene.instances)
            face.worldFromMesh = glm::rotate(dmat4(1), glm::radians(degrees), dvec3(0, 1, 0)) *
                                 glm::scale(face.worldFromMesh, dvec3(scale));
        parity::addQuad(scene, {-1, -1, -2}, {2, 0, 0}, {0, 2, 0}, {.unlit = true});
        return render(scene, "--size 1x1 --ortho 0.1 --eye 0,0,3 --target 0,0,0").image.at(0, 0);
    }

    static Material createVolumeMaterial(float thickness) {
        return {.transmission = 1,
                .thickness = thickness,
                .attenuationColor = {0.9, 0.5, 0.2},
                .attenuationDistance = 0.05F};
    }

    /// The Beer-Lambert transmittance of 0.1 m of that volume, after Fresnel reflection at its face.
    static constexpr vec3 kThroughVolume{0.96 * 0.81, 0.96 * 0.25, 0.96 * 0.04};
};

TEST_P(Dielectrics, ReflectAsTheSpecularAndIorExtensionsSay) {
    const vec4 clay(0.4, 0.2, 0.1, 1);
    for (const Material& material : std::vector<Material>{
             {.baseColor = clay, .roughness = 0.4F, .ior = 1},
             {.baseColor = clay, .roughness = 0.4F, .ior = 0},
             {.baseColor = clay, .roughness = 0.4F, .specular = 0},
             {.baseColor = clay, .roughness = 0.3F, .ior = 2.4F, .specular = 0.6F, .specularColor = {0.2, 1, 9}},
             {.baseColor = clay, .metallic = 0.5F, .roughness = 0.5F, .specular = 0.3F, .transmission = 0.7F}}) {
        const parity::Outcome outcome = parity::runPlaneCase(device, material);
        EXPECT_LT(compareImages(outcome.actual.image, outcome.expected.image).meanError, outcome.tolerance)
            << "ior " << material.ior << ", specular " << material.specular;
    }
}

TEST_P(Dielectrics, TransmitTheTintedLightThatTheyDoNotReflect) {
    const vec3 tint(0.9, 0.6, 0.3);
    Material glass{.baseColor = vec4(tint, 1), .metallic = 0.25F, .ior = 2, .transmission = 0.8F};
    const auto expected = [&](double degrees) {
        const double fresnel = glm::mix(1.0 / 9, 1.0, std::pow(1 - std::cos(glm::radians(degrees)), 5));
        return tint * static_cast<float>(0.75 * 0.8 * (1 - fresnel));
    };
    EXPECT_TRUE(isNear(measureTransmittance(glass), expected(0), 0.002));
    EXPECT_TRUE(isNear(measureTransmittance(glass, 1, 75), expected(75), 0.002));
    glass.doubleSided = true;
    EXPECT_TRUE(isNear(measureTransmittance(glass), expected(0) * expected(0), 0.002));
}

TEST_P(Dielectrics, TransmitFullyWhereAlphaCoverageIsZero) {
    EXPECT_TRUE(isNear(measureTransmittance({.baseColor = {1, 0, 0, 0.25}, .blended = true, .transmission = 1}),
                       {0.99, 0.75, 0.75}, 0.002));
    EXPECT_TRUE(
        isNear(measureTransmittance({.baseColor = {1, 0, 0, 0.25}, .alphaCutoff = 0.5F, .transmission = 1}), vec3(1)));
}

TEST_P(Dielectrics, AttenuateByTheirThicknessInTheWorld) {
    for (const double scale : {1.0, 1e-3, 1e6})
        EXPECT_TRUE(isNear(measureTransmittance(createVolumeMaterial(static_cast<float>(0.1 / scale)), scale),
                           kThroughVolume, 0.002))
            << scale;
    EXPECT_TRUE(isNear(measureTransmittance(createVolumeMaterial(0)), vec3(0.96), 0.002));
}

TEST_P(Dielectrics, AttenuateOnceWhenDoubleSided) {
    Material material = createVolumeMaterial(0.1F);
    material.doubleSided = true;
    EXPECT_TRUE(isNear(measureTransmittance(material), 0.96F * kThroughVolume, 0.002));
}

ON_EVERY_API(Dielectrics);

} // namespace
} // namespace myriad::test

#include "spirv.h"
#include "support/gpu.h"

#include <myriad/lighting/host_depth.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace myriad {
namespace {

class HostDepthTest : public test::GpuTest {
protected:
    static constexpr dvec3 kOrigin{100, 0, 0};
    static constexpr dvec3 kEye{101, 2, 3};

    /// Returns a projection along -Z whose view volume is 4 m wide at 2 m from the eye.
    static dmat4 makeProjection(const DepthConvention& convention, bool perspective) {
        const double first = convention.reversed ? 10 : 1;
        const double last = convention.reversed ? 1 : 10;
        if (!perspective)
            return (convention.fromMinusOne ? glm::orthoRH_NO<double> : glm::orthoRH_ZO<double>)(-2, 2, -2, 2, first,
                                                                                                 last);
        return (convention.fromMinusOne ? glm::perspectiveRH_NO<double> : glm::perspectiveRH_ZO<double>)(kPi / 2, 1,
                                                                                                         first, last);
    }

    /// Checks the positions reconstructed from a wall at 2 m that covers all pixels but the first.
    void expectWall(const DepthConvention& convention, bool perspective) {
        const dvec4 clip = makeProjection(convention, perspective) * dvec4(0, 0, -2, 1);
        std::vector<float> depths(
            16, static_cast<float>(convention.fromMinusOne ? clip.z / clip.w / 2 + 0.5 : clip.z / clip.w));
        depths[0] = convention.reversed ? 0 : 1;
        const rhi::Texture depth = device.createTexture({.format = rhi::Format::R32Float, .size = {4, 4}});
        commands.write(depth, depths);

        HostDepth converter(device, lights, convention);
        const View view = converter.convert(depth, glm::translate(makeProjection(convention, perspective), -kEye));
        EXPECT_EQ(view.isPerspective(), perspective);
        EXPECT_EQ(device.read(converter.texture()).at(0, 0).x, 0);

        commands.dispatch(findPoints, converter.bindings() + rhi::Bindings{{"Points", results}}, 1);
        const std::vector<vec4> points = device.read<vec4>(results, 32);
        for (size_t i = 1; i < 16; ++i) {
            const vec2 offsetXy = vec2(i % 4, i >> 2U) - 1.5F;
            const vec3 offset(offsetXy.x, convention.flipped ? -offsetXy.y : offsetXy.y, -2);
            EXPECT_LT(glm::distance(vec3(points[2 * i]), vec3(kEye - kOrigin) + offset), 1e-4) << "pixel " << i;
            EXPECT_LT(glm::distance(vec3(points[2 * i + 1]), perspective ? -glm::normalize(offset) : vec3(0, 0, 1)),
                      1e-4);
        }
    }

    LightPool lights{device, {.capacity = 1, .origin = kOrigin}};
    rhi::Pipeline findPoints = device.createPipeline({.compute = &spirv::visible_points_comp});
    rhi::Buffer results = device.createBuffer({.size = 32 * sizeof(vec4)});
};

TEST_P(HostDepthTest, ReconstructsPositionsUnderEveryConvention) {
    for (uint32_t bits = 0; bits < 16; ++bits) {
        SCOPED_TRACE(bits);
        expectWall({.fromMinusOne = (bits & 1U) != 0, .reversed = (bits & 2U) != 0, .flipped = (bits & 4U) != 0},
                   bits < 8);
    }
}

ON_EVERY_API(HostDepthTest);

} // namespace
} // namespace myriad

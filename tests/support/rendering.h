#pragma once

#include "command_line/command_line.h"
#include "parity/inputs.h"
#include "setup/view_context.h"
#include "support/gpu.h"

#include <myriad/core/image_compare.h>

#include <algorithm>

namespace myriad::test {

/// A floor at y = 0 from -4 to 4, a wall behind it, and a slanted metal panel, with a camera and no lights.
Scene createRoom();

/// A floor 400 m long, which runs through many levels, with a camera at one end and no lights.
Scene createRunway();

double computeEnergy(const Image& image);

/// Returns the greatest change of a 16x16 block from one frame to the next, less the change of its reference. Each
/// array has an image and then its reference.
double measurePop(const std::array<Image, 2>& before, const std::array<Image, 2>& after);

/// Succeeds where no component is further off than `tolerance`.
testing::AssertionResult isNear(const vec3& value, const vec3& expected, double tolerance = 0.01);

/// Renders scenes as the program does. `arguments` are those of `myriad render`, and the size defaults to 128x72.
class RenderTest : public GpuTest {
protected:
    struct Frame {
        Image image;
        ClusterStats clusters;
    };

    static app::Options parseOptions(const std::string& arguments);
    Frame render(const Scene& scene, const app::Options& options);
    Frame render(const Scene& scene, const std::string& arguments = "") {
        return render(scene, parseOptions(arguments));
    }

    struct Comparison : ImageDifference {
        ClusterStats clusters;
    };
    /// Also fails the test where the image is black.
    Comparison compareWithBrute(const Scene& scene, app::Options options);
    Comparison compareWithBrute(const Scene& scene, const std::string& arguments = "") {
        return compareWithBrute(scene, parseOptions(arguments));
    }

    /// Within 0.1% over the image, and 0.5% in every block.
    testing::AssertionResult matchesBrute(const Scene& scene, const std::string& arguments = "");
};

} // namespace myriad::test

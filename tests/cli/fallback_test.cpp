#include "wall.h"

#include <myriad/core/file.h>

#include <fmt/format.h>

namespace myriad::test {
namespace {

using Fallback = WallTest;

TEST_F(Fallback, WithoutAVulkanLoaderTheDefaultIsGl) {
    writeFile(directory / "libvulkan.so.1", "This stands first in the path, and is no library.");
    const Outcome outcome = run("render" + kWall + "-o wall.png", "LD_LIBRARY_PATH=.");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(outcome.out.starts_with("gl on ")) << outcome.out;
    EXPECT_NE(outcome.out.find("as a fallback from vulkan: ./libvulkan.so.1"), std::string::npos) << outcome.out;
}

TEST_F(Fallback, AFailedAllocationEndsInOneLineThatNamesTheOptions) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer cannot start in so small an address space";
#endif
    // The address space has room for the driver, but not for 4 GiB of depth and 8 GiB of colour.
    for (const std::string api : {"vulkan", "gl", "gles"})
        EXPECT_TRUE(fails(fmt::format("render {} --size 16384x16384 --msaa 4 -o wall.png --api {}", kWall, api), 1,
                          "out of GPU memory, with --size 16384x16384 --msaa 4", "ulimit -v 4000000 &&"))
            << api;
}

} // namespace
} // namespace myriad::test

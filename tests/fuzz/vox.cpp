// Whatever is read must also be written, and read back at the same size.
#include "input.h"

#include <myriad/voxel/vox.h>

#include <optional>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace myriad;
    const std::filesystem::path path = fuzz::save("input.vox", fuzz::asStringView(data, size));
    std::optional<VoxelGrid> grid;
    fuzz::requireReadOrRejected(path, [&] { grid = readVox(path); });
    if (grid) {
        writeVox(path, *grid);
        fuzz::require(readVox(path).size() == grid->size(), "the grid came back at another size");
    }
    return 0;
}

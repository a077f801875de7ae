// The grid is split into models of the format's maximum size. Node 0 is a transform whose child is the group node 1.
// Each model then has two nodes: a transform and a shape.
#include <myriad/voxel/vox.h>

#include <myriad/core/error.h>
#include <myriad/core/file.h>

#include <algorithm>
#include <map>

namespace myriad {
namespace {

constexpr int kModelSide = 256;

template <class... T>
std::string serialize(const T&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof(values)) + ...);
}

int32_t getLength(std::string_view bytes) {
    return static_cast<int32_t>(bytes.size());
}

std::string serializeDictionary(const std::map<std::string, std::string>& entries = {}) {
    std::string bytes = serialize(static_cast<int32_t>(entries.size()));
    for (const auto& [key, value] : entries)
        bytes.append(serialize(getLength(key))).append(key).append(serialize(getLength(value))).append(value);
    return bytes;
}

void addChunk(std::string& file, std::string_view name, const std::string& contents) {
    file.append(name).append(serialize(getLength(contents), 0)).append(contents);
}

void addTransform(std::string& file, int id, ivec3 translation) {
    const std::string frame =
        serializeDictionary({{"_t", fmt::format("{} {} {}", translation.x, translation.y, translation.z)}});
    addChunk(file, "nTRN", serialize(id) + serializeDictionary() + serialize(id + 1, -1, id == 0 ? -1 : 0, 1) + frame);
}

void addPalette(std::string& file, const Palette& palette) {
    std::string colors;
    for (size_t i = 1; i <= palette.size(); ++i)
        colors += serialize(glm::u8vec4(palette[i % palette.size()].color, 255));
    addChunk(file, "RGBA", colors);
    for (int i = 1; i < std::ssize(palette); ++i) {
        if (!(palette[i].emission > 0))
            continue;
        const int flux = std::clamp(static_cast<int>(std::ceil(std::log2(palette[i].emission))), 0, 4);
        addChunk(file, "MATL",
                 serialize(i) +
                     serializeDictionary({{"_type", "_emit"},
                                          {"_emit", fmt::format("{}", std::ldexp(palette[i].emission, -flux))},
                                          {"_flux", fmt::format("{}", flux)}}));
    }
}

/// The part of a grid that one model holds.
struct Tile {
    Tile(const VoxelGrid& grid, ivec3 tileCoordinates) {
        const ivec3 extent = glm::min(grid.size() - tileCoordinates * kModelSide, kModelSide);
        size = {extent.x, extent.z, extent.y};
        corner = voxFromVoxel(tileCoordinates * kModelSide + ivec3(0, 0, extent.z - 1));
    }

    ivec3 size, corner; ///< In the file's axes.
    std::string voxels;
};

std::map<std::array<int, 3>, Tile> splitIntoTiles(const VoxelGrid& grid) {
    std::map<std::array<int, 3>, Tile> tiles;
    const auto getOrCreateTile = [&](ivec3 tileCoordinates) -> Tile& {
        return tiles.try_emplace({tileCoordinates.x, tileCoordinates.y, tileCoordinates.z}, grid, tileCoordinates)
            .first->second;
    };
    // The first and last tile are written even if empty, which preserves the grid's size.
    getOrCreateTile((grid.size() - 1) / kModelSide);
    ivec3 tileCoordinates(0);
    Tile* tile = &getOrCreateTile(tileCoordinates);
    grid.forEachVoxel([&](ivec3 voxel, uint8_t index) {
        if (voxel / kModelSide != tileCoordinates)
            tile = &getOrCreateTile(tileCoordinates = voxel / kModelSide);
        const glm::u8vec4 record(voxFromVoxel(voxel) - tile->corner, index);
        tile->voxels.append(reinterpret_cast<const char*>(&record), sizeof(record));
    });
    return tiles;
}

} // namespace

void writeVox(const std::filesystem::path& path, const VoxelGrid& grid) {
    constexpr size_t kHeaderBytes = 20;
    constexpr size_t kMaxVoxels = 500'000'000; // A chunk's length is a signed 32-bit number.
    size_t voxels = 0;
    grid.forEachBrick([&](ivec3, const VoxelGrid::Brick& brick) { voxels += brick.filled; });
    if (voxels > kMaxVoxels)
        throw Error("{}: {} voxels are too many: the format holds {}", path.string(), voxels, kMaxVoxels);

    auto tiles = splitIntoTiles(grid);
    std::string file(kHeaderBytes, '\0');
    file.reserve(4 * voxels + 256 * (tiles.size() + grid.palette.size()));
    std::string group = serialize(1) + serializeDictionary() + serialize(static_cast<int32_t>(tiles.size()));
    int node = 0;
    for (auto& [tileCoordinates, tile] : tiles) {
        addChunk(file, "SIZE", serialize(tile.size));
        addChunk(file, "XYZI", serialize(getLength(tile.voxels) / 4) + tile.voxels);
        tile.voxels = std::string();
        group += serialize(node += 2);
    }

    // If the grid's origin exceeds the format's coordinate range, it is written as zero.
    const dvec3 origin = glm::round(grid.origin / grid.voxelSize);
    const ivec3 shift = getMaxComponent(glm::abs(origin)) < 1e8 ? ivec3(origin.x, -origin.z, origin.y) : ivec3(0);
    addTransform(file, 0, ivec3(0));
    addChunk(file, "nGRP", group);
    int model = 0;
    for (const auto& [tileCoordinates, tile] : tiles) {
        addTransform(file, 2 + 2 * model, shift + tile.corner + tile.size / 2);
        addChunk(file, "nSHP",
                 serialize(3 + 2 * model) + serializeDictionary() + serialize(1, model) + serializeDictionary());
        ++model;
    }
    addPalette(file, grid.palette);
    const int32_t length = getLength(file) - int32_t{kHeaderBytes};
    std::ranges::copy(fmt::format("VOX {}MAIN{}", serialize(150), serialize(0, length)), file.begin());
    writeFile(path, file);
}

} // namespace myriad

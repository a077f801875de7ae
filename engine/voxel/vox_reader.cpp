// A file is a list of chunks, each with an ID, a content size, a children size, the content and the children. SIZE and
// XYZI define a model, RGBA and MATL the palette, and nTRN, nGRP and nSHP a scene graph whose root is node 0.
#include <myriad/voxel/vox.h>

#include <myriad/core/file.h>
#include <myriad/scene/byte_reader.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/messages.h>

#include <charconv>
#include <map>
#include <optional>
#include <set>

namespace myriad {
namespace {

using Dictionary = std::map<std::string_view, std::string_view>;

Dictionary readDictionary(ByteReader& bytes) {
    Dictionary entries;
    for (uint32_t count = bytes.next(); count > 0; --count) {
        const std::string_view key = bytes.take(bytes.next());
        entries[key] = bytes.take(bytes.next());
    }
    return entries;
}

/// Parses and consumes a number at the start of `text`. Returns `fallback` if `text` is blank.
double parseNumber(std::string_view& text, double fallback, double maxMagnitude = 1e9) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (text.empty())
        return fallback;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), fallback);
    if (error != std::errc() || !(std::abs(fallback) <= maxMagnitude))
        throw Error("an attribute is not a number of a usable size");
    text.remove_prefix(end - text.begin());
    return fallback;
}

/// Decodes a frame's transform. In `_r`, two 2-bit fields are the nonzero columns of the first two rows, and three more
/// bits are the signs of the rows.
dmat4 parseTransform(Dictionary frame) {
    const auto bits = static_cast<int>(parseNumber(frame["_r"], 0b0100));
    const ivec2 first(bits & 3, bits >> 2 & 3);
    if (first.x == first.y || first.x == 3 || first.y == 3)
        throw Error("{} is not a rotation", bits);
    const ivec3 columns(first, 3 - first.x - first.y);
    dmat4 transform(0);
    for (int row = 0; row < 3; ++row) {
        transform[columns[row]][row] = (bits >> (4 + row) & 1) ? -1 : 1;
        transform[3][row] = std::round(parseNumber(frame["_t"], 0));
    }
    transform[3][3] = 1;
    return transform;
}

class VoxDocument {
public:
    explicit VoxDocument(std::string_view bytes) {
        if (!bytes.starts_with("VOX "))
            throw Error("it is not a MagicaVoxel file");
        ByteReader file(bytes);
        file.take(12); // The magic number, the version, and the ID of the root chunk.
        const auto sizes = file.next<uvec2>();
        file.take(sizes.x);
        for (ByteReader chunks(file.take(sizes.y)); !chunks.empty();) {
            const std::string_view name = chunks.take(4);
            const auto lengths = chunks.next<uvec2>();
            readChunk(name, ByteReader(chunks.take(lengths.x)));
            chunks.take(lengths.y);
        }
        if (nodes_.empty()) // Older files have no graph, and their models are the frames of an animation.
            nodes_[0].model = 0;
    }

    VoxelGrid toGrid() const {
        const std::vector<ModelInstance> instances = flattenSceneGraph();
        Bounds bounds;
        for (const auto& [model, transform] : instances)
            for (const dvec3 corner : {dvec3(0), dvec3(model->size - 1U)})
                bounds.include(transform * dvec4(corner, 1));
        if (bounds.empty())
            return VoxelGrid(ivec3(1));
        if (getMaxComponent(glm::max(-bounds.min, bounds.max)) > 1e9)
            throw Error("a model lies over a billion voxels from the origin");

        const ivec3 corner = glm::min(voxelFromVox(glm::floor(bounds.min)), voxelFromVox(glm::floor(bounds.max)));
        VoxelGrid grid(ivec3(bounds.size().x, bounds.size().z, bounds.size().y) + 1);
        grid.origin = corner;
        grid.palette = palette_;
        validateBrickCount(instances, grid);
        forEachVoxel(instances, corner, [&](ivec3 voxel, uint8_t index) { grid.set(voxel, index); });
        return grid;
    }

    std::set<std::string> findOmittedContent() const {
        std::set<std::string> omitted = omittedContent_;
        std::set<const Model*> shownModels;
        for (const ModelInstance& instance : flattenSceneGraph())
            shownModels.insert(instance.model);
        if (shownModels.size() < models_.size())
            omitted.insert("hidden models");
        return omitted;
    }

private:
    struct Model {
        uvec3 size;
        std::string_view voxels;

        size_t voxelCount() const { return voxels.size() / sizeof(glm::u8vec4); }
    };
    struct Node {
        dmat4 transform{1};
        std::vector<uint32_t> children;
        std::optional<uint32_t> model, layer;
        bool hidden = false;
    };
    struct ModelInstance {
        const Model* model;
        dmat4 transform; ///< From a model's voxel coordinates to the voxel center in the file's world space.
    };

    template <class Visit>
    static void forEachVoxel(const std::vector<ModelInstance>& instances, ivec3 corner, const Visit& visit) {
        for (const auto& [model, transform] : instances)
            for (ByteReader voxels(model->voxels); !voxels.empty();)
                if (const uvec4 voxel = voxels.next<glm::u8vec4>(); voxel.w != 0)
                    visit(voxelFromVox(glm::floor(transform * dvec4(uvec3(voxel), 1))) - corner, voxel.w);
    }

    /// A voxel takes 4 bytes in the file, but over 500 in the grid if it is the only one in its brick.
    static void validateBrickCount(const std::vector<ModelInstance>& instances, const VoxelGrid& grid) {
        const VoxelBox bricks = grid.box().coarsened(VoxelGrid::kBrickShift);
        size_t voxels = 0;
        for (const ModelInstance& instance : instances)
            voxels += instance.model->voxelCount();
        requireAtMost(kMaxVoxVoxels, voxels, "placed voxels");
        if (std::min(bricks.count(), voxels) <= kMaxVoxBricks)
            return;
        std::vector<bool> isFilled(bricks.count());
        size_t filled = 0;
        forEachVoxel(instances, grid.origin, [&](ivec3 voxel, uint8_t) {
            const size_t brickIndex = bricks.getLinearIndex(voxel / VoxelGrid::kBrickSide);
            if (!isFilled[brickIndex])
                requireAtMost(kMaxVoxBricks, ++filled, "bricks of voxels");
            isFilled[brickIndex] = true;
        });
    }

    void readVoxels(ByteReader& chunk) {
        Model& model = models_.back();
        model.voxels = chunk.take(sizeof(glm::u8vec4) * chunk.next());
        for (ByteReader voxels(model.voxels); !voxels.empty();)
            if (glm::any(glm::greaterThanEqual(uvec3(voxels.next<glm::u8vec4>()), model.size)))
                throw Error("a voxel lies outside its model");
    }

    void readChunk(std::string_view name, ByteReader chunk) {
        if (name == "SIZE") {
            models_.push_back({chunk.next<uvec3>()});
            if (getMaxComponent(models_.back().size - 1U) > 255)
                throw Error("a model's sides must be from 1 to 256 voxels");
        } else if (name == "XYZI" && !models_.empty()) {
            readVoxels(chunk);
        } else if (name == "RGBA") {
            for (VoxelMaterial& material : std::span(palette_).subspan(1))
                material.color = chunk.next<glm::u8vec4>();
        } else if (name == "MATL" || name == "MATT") {
            const uint32_t index = chunk.next();
            const float emission = name == "MATL" ? readEmission(readDictionary(chunk)) : readLegacyEmission(chunk);
            if (index > 0 && index < palette_.size() && emission > 0 && std::isfinite(emission))
                palette_[index].emission = emission;
        } else if (name == "LAYR") {
            omittedContent_.insert("layers");
            if (const uint32_t layer = chunk.next(); readDictionary(chunk)["_hidden"] == "1")
                hiddenLayers_.insert(layer);
        } else if (name == "nTRN" || name == "nGRP" || name == "nSHP") {
            readNode(name, chunk);
        } else if (name == "rCAM") {
            omittedContent_.insert("cameras");
        } else if (name == "rOBJ" || name == "rLIT" || name == "rAIR" || name == "rLEN" || name == "rDIS" ||
                   name == "POST") {
            omittedContent_.insert("render settings");
        } else if (name == "NOTE" || name == "IMAP") {
            omittedContent_.insert("palette notes and order");
        }
    }

    float readEmission(Dictionary material) {
        const std::string_view type = material["_type"];
        if (!type.empty() && type != "_diffuse" && type != "_emit")
            omittedContent_.insert("materials");
        if (type != "_emit")
            return 0;
        constexpr double kMaxEmission = std::numeric_limits<float>::max(); // The maximum input of writeVox.
        const double strength = parseNumber(material["_emit"], parseNumber(material["_weight"], 0), kMaxEmission);
        return static_cast<float>(strength * std::exp2(parseNumber(material["_flux"], 0)));
    }

    float readLegacyEmission(ByteReader& material) {
        constexpr uint32_t kDiffuse = 0;
        constexpr uint32_t kEmissive = 3;
        const uint32_t type = material.next();
        if (type != kDiffuse && type != kEmissive)
            omittedContent_.insert("materials");
        return type == kEmissive ? material.next<float>() : 0;
    }

    void readNode(std::string_view kind, ByteReader& chunk) {
        Node& node = nodes_[chunk.next()];
        Dictionary attributes = readDictionary(chunk);
        node.hidden = attributes["_hidden"] == "1";
        if (!attributes["_name"].empty())
            omittedContent_.insert("object names");
        if (kind == "nTRN") {
            const auto fields = chunk.next<uvec4>(); // The child ID, a reserved word, the layer ID and the frame count.
            node.children = {fields.x};
            node.layer = fields.z;
            if (fields.w > 1)
                omittedContent_.insert("animation");
            node.transform = parseTransform(fields.w > 0 ? readDictionary(chunk) : Dictionary());
        } else if (kind == "nGRP") {
            for (uint32_t count = chunk.next(); count > 0; --count)
                node.children.push_back(chunk.next());
        } else if (const uint32_t modelCount = chunk.next(); modelCount > 0) {
            node.model = chunk.next();
            if (modelCount > 1)
                omittedContent_.insert("animation");
        }
    }

    std::vector<ModelInstance> flattenSceneGraph() const {
        struct Visit {
            uint32_t id;
            size_t depth;
            dmat4 transform;
        };
        std::vector<ModelInstance> instances;
        std::vector<Visit> pending{{0, 1, dmat4(1)}};
        for (size_t visits = 1; !pending.empty();) {
            auto [id, depth, transform] = pending.back();
            pending.pop_back();
            if (!nodes_.contains(id) || nodes_.at(id).model >= models_.size())
                throw Error("a node or a model that it needs is missing");
            const Node& node = nodes_.at(id);
            if (node.hidden || (node.layer && hiddenLayers_.contains(*node.layer)))
                continue;
            visits += node.children.size();
            if (visits > kMaxVoxNodes || depth > kMaxNodeDepth)
                throw Error("its scene graph loops, or has over {} nodes or {} levels", kMaxVoxNodes, kMaxNodeDepth);
            transform *= node.transform;
            for (size_t i = node.children.size(); i-- > 0;)
                pending.push_back({node.children[i], depth + 1, transform});
            if (node.model) {
                const Model& model = models_[*node.model];
                transform[3] = transform * dvec4(0.5 - dvec3(model.size / 2U), 1);
                instances.push_back({&model, transform});
            }
        }
        return instances;
    }

    std::vector<Model> models_;
    std::map<uint32_t, Node> nodes_;
    std::set<uint32_t> hiddenLayers_;
    std::set<std::string> omittedContent_;
    Palette palette_ = defaultPalette();
};

} // namespace

VoxelGrid readVox(const std::filesystem::path& path, std::set<std::string>* omittedContent) {
    return runWithFileContext(path, [&] {
        const std::string bytes = readFile(path);
        const VoxDocument document(bytes);
        if (omittedContent)
            *omittedContent = document.findOmittedContent();
        return document.toGrid();
    });
}

} // namespace myriad

#include <myriad/scene/gltf/compression.h>

#include <myriad/scene/gltf/draco_decoder.h>
#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/limits.h>

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace myriad::gltf {
namespace {

int convertComponentType(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: throw Error("a Draco attribute has a type that glTF lacks");
    }
}

/// One compressed buffer view. Any number of primitives can share it, and then share what it unpacks to.
class DracoMesh {
public:
    void decode(const Document& document, int view, const ReserveBytes& claim) {
        const std::string_view bytes = document.getViewBytes(view);
        try {
            decodeDracoMesh(bytes, claim, mesh_);
        } catch (const Error& error) {
            throw Error("buffer view {}: {}", view, error.what());
        }
    }

    tinygltf::Accessor unpackIndices(Document& document) {
        tinygltf::Accessor accessor;
        accessor.type = TINYGLTF_TYPE_SCALAR;
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        accessor.count = size_t{3} * mesh_.num_faces();
        accessor.bufferView = getOrCreateView(kIndices, document, [&] {
            static_assert(sizeof(draco::Mesh::Face) == sizeof(uvec3));
            std::string bytes;
            for (draco::FaceIndex i(0); i < mesh_.num_faces(); ++i)
                bytes.append(reinterpret_cast<const char*>(&mesh_.face(i)), sizeof(uvec3));
            return bytes;
        });
        return accessor;
    }

    /// Compression splits and merges vertices, so the count that `accessor` declares is not relied on.
    tinygltf::Accessor unpackAttribute(int id, tinygltf::Accessor accessor, Document& document) {
        const draco::PointAttribute* attribute = mesh_.GetAttributeByUniqueId(id);
        if (!attribute || attribute->num_components() != tinygltf::GetNumComponentsInType(accessor.type))
            throw Error("Draco attribute {} is missing, or not of its accessor's type", id);
        accessor.componentType = convertComponentType(attribute->data_type());
        accessor.count = mesh_.num_points();
        accessor.byteOffset = 0;
        accessor.bufferView = getOrCreateView(id, document, [&] {
            std::string bytes;
            for (draco::PointIndex i(0); i < mesh_.num_points(); ++i)
                bytes.append(reinterpret_cast<const char*>(attribute->GetAddressOfMappedIndex(i)),
                             attribute->byte_stride());
            return bytes;
        });
        return accessor;
    }

private:
    static constexpr int kIndices = -1;

    template <class MakeBytes>
    int getOrCreateView(int id, Document& document, const MakeBytes& makeBytes) {
        const auto [entry, isNew] = views_.try_emplace(id, static_cast<int>(document.model.bufferViews.size()));
        if (isNew)
            document.setBytes(document.model.bufferViews.emplace_back(), makeBytes());
        return entry->second;
    }

    draco::Mesh mesh_;
    std::map<int, int> views_; ///< By Draco's attribute ID.
};

void unpackPrimitive(tinygltf::Primitive& primitive, DracoMesh& mesh, Document& document) {
    std::vector<tinygltf::Accessor>& accessors = document.model.accessors;
    const auto add = [&](tinygltf::Accessor accessor) {
        accessors.push_back(std::move(accessor));
        return static_cast<int>(accessors.size()) - 1;
    };
    const Fields ids = Fields(primitive.extensions, kDracoExtension)["attributes"];
    for (auto& [name, accessor] : primitive.attributes)
        if (const int id = ids.index(name); id >= 0)
            accessor = add(mesh.unpackAttribute(id, itemAt(accessors, accessor, "accessor"), document));
    primitive.attributes[kIndicesAttribute] = add(mesh.unpackIndices(document));
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

} // namespace

void decodeDraco(Document& document) {
    std::map<int, DracoMesh> meshesByView;
    std::vector<std::pair<tinygltf::Primitive*, DracoMesh*>> compressed;
    for (tinygltf::Mesh& mesh : document.model.meshes)
        for (tinygltf::Primitive& primitive : mesh.primitives)
            if (const Fields packing(primitive.extensions, kDracoExtension); packing.exist())
                compressed.emplace_back(&primitive, &meshesByView[packing.index("bufferView")]);

    const size_t packed = document.totalBufferBytes();
    const size_t limit = std::min(kMaxDracoBaseBytes + kMaxDracoRatio * packed, kMaxBufferBytes - packed);
    std::atomic<size_t> unpacked = 0;
    const ReserveBytes claim = [&](size_t bytes) {
        if (unpacked.fetch_add(bytes) + bytes > limit)
            throw Error("the Draco data unpacks to more than {} bytes, the limit for buffers of this size", limit);
    };
    tbb::parallel_for_each(meshesByView, [&](auto& entry) { entry.second.decode(document, entry.first, claim); });
    for (const auto& [primitive, mesh] : compressed)
        unpackPrimitive(*primitive, *mesh, document);
}

} // namespace myriad::gltf

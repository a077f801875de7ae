// Draco allocates whatever its stream declares, and has no option to limit that. Its two decoders are therefore
// intercepted at the two points where a count is known and its memory is not yet allocated.
#include <myriad/scene/gltf/draco_decoder.h>

#include <myriad/core/error.h>

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <type_traits>

namespace myriad::gltf {
namespace {

template <class Decoder>
class LimitedDecoder : public Decoder {
public:
    explicit LimitedDecoder(const ReserveBytes& claim) : claim_(claim) {}

protected:
    bool DecodeConnectivity() override {
        claim_(sizeof(draco::Mesh::Face) * peekFaceCount());
        return Decoder::DecodeConnectivity();
    }

    bool DecodeAllAttributes() override {
        const draco::Mesh& mesh = *this->mesh();
        for (int i = 0; i < mesh.num_attributes(); ++i)
            claim_(sizeof(uint32_t) * mesh.attribute(i)->num_components() * mesh.num_points());
        return Decoder::DecodeAllAttributes();
    }

private:
    uint32_t peekFaceCount() {
        constexpr bool kIsEdgebreaker = std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder>;
        const bool before22 = this->bitstream_version() < DRACO_BITSTREAM_VERSION(2, 2);
        const bool areWords = kIsEdgebreaker ? this->bitstream_version() < DRACO_BITSTREAM_VERSION(2, 0) : before22;
        const int countsBefore = kIsEdgebreaker ? 1 + before22 : 0; // Of new vertices, and of all.
        draco::DecoderBuffer ahead;
        ahead.Init(this->buffer()->data_head(), this->buffer()->remaining_size());
        uint32_t count = 0;
        for (int i = 0; i <= countsBefore; ++i)
            if (!(areWords ? ahead.Decode(&count) : draco::DecodeVarint(&count, &ahead)))
                return 0; // The decoder will fail at the same offset.
        return count;
    }

    const ReserveBytes& claim_;
};

void requireOk(const draco::Status& status) {
    if (!status.ok())
        throw Error("its Draco data is broken ({})", status.error_msg_string());
}

} // namespace

void decodeDracoMesh(std::string_view bytes, const ReserveBytes& claim, draco::Mesh& mesh) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::DracoHeader header{};
    requireOk(draco::PointCloudDecoder::DecodeHeader(&buffer, &header));
    buffer.StartDecodingFrom(0);
    const draco::DecoderOptions options;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING)
        requireOk(LimitedDecoder<draco::MeshEdgebreakerDecoder>(claim).Decode(options, &buffer, &mesh));
    else
        requireOk(LimitedDecoder<draco::MeshSequentialDecoder>(claim).Decode(options, &buffer, &mesh));
}

} // namespace myriad::gltf

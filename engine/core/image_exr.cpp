#include <myriad/core/image_exr.h>

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/core/image_size.h>

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <openexr.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <memory>

namespace myriad {
namespace {

constexpr std::array kExrChannelNames{"R", "G", "B", "A"};

/// OpenEXR compresses on a process-wide thread pool, which is empty by default.
void startExrThreads() {
    Imf::setGlobalThreadCount(std::max(Imf::globalThreadCount(), tbb::this_task_arena::max_concurrency()));
}

[[noreturn]] void throwUnreadableExr(std::string_view name, std::string cause) {
    std::ranges::replace(cause, '\n', ' ');
    throw Error("{}: not a readable EXR image ({})", name, cause);
}

void validateExrPart(exr_const_context_t context, int partIndex, std::string_view name) {
    exr_storage_t storage{};
    exr_get_storage(context, partIndex, &storage);
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        throw Error("{}: deep EXR images are not supported", name);

    exr_attr_box2i_t window{};
    exr_get_data_window(context, partIndex, &window);
    uvec2 size =
        validateImageSize(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1, name);
    if (storage == EXR_STORAGE_TILED) {
        uvec2 tileSize(0);
        exr_get_tile_descriptor(context, partIndex, &tileSize.x, &tileSize.y, nullptr, nullptr);
        size = glm::max(size, validateImageSize(tileSize.x, tileSize.y, name));
    }

    const exr_attr_chlist_t* channels = nullptr;
    exr_get_channels(context, partIndex, &channels);
    constexpr size_t kMaxSampleCount = size_t{4} * kMaxImageSide * kMaxImageSide;
    if (const size_t sampleCount = size_t{size.x} * size.y * channels->num_channels; sampleCount > kMaxSampleCount)
        throw Error("{}: its channels have {} samples, and the limit is {}", name, sampleCount, kMaxSampleCount);
}

/// Imf::InputFile allocates whatever the headers declare, so OpenEXR's C API, which does not, parses them first.
void validateExrHeaders(const std::string& path) {
    static thread_local std::string lastMessage;
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.flags = EXR_CONTEXT_FLAG_STRICT_HEADER; // Otherwise an attribute of invalid size is not an error.
    options.error_handler_fn = [](exr_const_context_t, exr_result_t, const char* message) { lastMessage = message; };
    exr_context_t context = nullptr;
    lastMessage = "invalid header";
    if (exr_start_read(&context, path.c_str(), &options) != EXR_ERR_SUCCESS)
        throwUnreadableExr(path, lastMessage);
    const std::unique_ptr<exr_context_t, exr_result_t (*)(exr_context_t*)> owner(&context, exr_finish);
    int partCount = 0;
    exr_get_count(context, &partCount);
    for (int partIndex = 0; partIndex < partCount; ++partIndex)
        validateExrPart(context, partIndex, path);
}

/// Returns an image with capacity for `window` and no pixels. The readers append rows as they decode them, so a
/// truncated file commits little more memory than it fills.
Image reserveImage(const Imath::Box2i& window) {
    Image image;
    image.size = {window.max.x - window.min.x + 1, window.max.y - window.min.y + 1};
    image.pixels.reserve(size_t{image.size.x} * image.size.y);
    return image;
}

/// Reads the channel `channelNames[i]` into component i. A null name leaves its component at (0, 0, 0, 1).
Image readExrChannels(Imf::InputFile& file, const std::array<const char*, 4>& channelNames) {
    const Imath::Box2i window = file.header().dataWindow();
    Image image = reserveImage(window);
    image.pixels.resize(1);
    Imf::FrameBuffer frameBuffer;
    for (int component = 0; component < 4; ++component)
        if (channelNames[component] && file.header().channels().findChannel(channelNames[component]))
            frameBuffer.insert(channelNames[component],
                               Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][component], window, sizeof(vec4)));
    file.setFrameBuffer(frameBuffer);
    image.pixels.clear();

    constexpr uint32_t kBatchRowCount = 512; // A multiple of every compression's block height.
    for (uint32_t firstRow = 0; firstRow < image.size.y; firstRow += kBatchRowCount) {
        const uint32_t endRow = std::min(firstRow + kBatchRowCount, image.size.y);
        image.pixels.resize(size_t{endRow} * image.size.x, vec4(0, 0, 0, 1));
        file.readPixels(window.min.y + static_cast<int>(firstRow), window.min.y + static_cast<int>(endRow) - 1);
    }
    return image;
}

Image readExrGrey(Imf::InputFile& file, const char* channelName, const char* alphaName) {
    Image image = readExrChannels(file, {channelName, nullptr, nullptr, alphaName});
    for (vec4& pixel : image.pixels)
        pixel.g = pixel.b = pixel.r;
    return image;
}

/// Only the half-float RGBA interface reconstructs RGB from subsampled chroma.
Image readExrLuminanceChroma(const std::string& path) {
    Imf::RgbaInputFile file(path.c_str());
    const Imath::Box2i window = file.dataWindow();
    Image image = reserveImage(window);
    std::vector<Imf::Rgba> row(image.size.x);
    file.setFrameBuffer(Imf::ComputeBasePointer(row.data(), Imath::V2i(window.min.x, 0), image.size.x), 1, 0);
    for (int y = window.min.y; y <= window.max.y; ++y) {
        file.readPixels(y);
        for (const Imf::Rgba& pixel : row)
            image.pixels.emplace_back(float{pixel.r}, float{pixel.g}, float{pixel.b}, float{pixel.a});
    }
    return image;
}

Image readExrPixels(const std::string& path) {
    Imf::InputFile file(path.c_str());
    const Imf::ChannelList& channels = file.header().channels();
    if (channels.findChannel("R") && channels.findChannel("G") && channels.findChannel("B"))
        return readExrChannels(file, kExrChannelNames);
    if (channels.findChannel("Y"))
        return channels.findChannel("RY") ? readExrLuminanceChroma(path) : readExrGrey(file, "Y", "A");
    size_t channelCount = 0;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        ++channelCount;
    if (channelCount == 1)
        return readExrGrey(file, channels.begin().name(), nullptr);
    throw Error("{}: an EXR image must have the channels R, G and B, the channel Y, or a single channel", path);
}

} // namespace

Image readExr(const std::filesystem::path& path) {
    getReadableSize(path);
    validateExrHeaders(path.string());
    startExrThreads();
    try {
        return readExrPixels(path.string());
    } catch (const Iex::BaseExc& exception) {
        throwUnreadableExr(path.string(), exception.what());
    }
}

std::string encodeExr(const Image& image) {
    Imf::Header header(static_cast<int>(image.size.x), static_cast<int>(image.size.y));
    header.compression() = Imf::ZIP_COMPRESSION;
    header.zipCompressionLevel() = 1;
    Imf::FrameBuffer frameBuffer;
    for (int component = 0; component < 3; ++component) {
        header.channels().insert(kExrChannelNames[component], Imf::Channel(Imf::FLOAT));
        frameBuffer.insert(kExrChannelNames[component], Imf::Slice::Make(Imf::FLOAT, &image.pixels.at(0)[component],
                                                                         header.dataWindow(), sizeof(vec4)));
    }
    startExrThreads();
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header); // Its destructor writes the offset table.
        file.setFrameBuffer(frameBuffer);
        file.writePixels(static_cast<int>(image.size.y));
    }
    return stream.str();
}

} // namespace myriad

#include <myriad/scene/gltf/images.h>

#include <myriad/core/image_file.h>
#include <myriad/scene/gltf/uri.h>
#include <myriad/scene/map_images.h>

#include <string>

namespace myriad::gltf {

void addImages(const Document& document, Scene& scene, StagedProgress& progress) {
    const auto applying = [&document](auto decode) {
        return [&document, decode](uint32_t index) {
            const ImageSource& source = document.images[index];
            const std::string name = source.uri.empty() || isDataUri(source.uri) ? "embedded data" : source.uri;
            return source.bufferView >= 0 ? decode(document.getViewBytes(source.bufferView), name)
                                          : decode(readUri(source.uri, document.directory), name);
        };
    };
    loadMapImages(scene, progress,
                  {.measure = applying(measureImage), .load = applying(decodeImage), .name = [](uint32_t index) {
                       return fmt::format("image {}", index);
                   }});
}

} // namespace myriad::gltf

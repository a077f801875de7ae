#include <myriad/core/image_file.h>

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/core/image_encoders.h>
#include <myriad/core/image_exr.h>

namespace myriad {

ImageFormat imageFormatOf(const std::filesystem::path& path) {
    const std::string extension = getLowercaseExtension(path);
    if (extension == ".png")
        return ImageFormat::Png;
    if (extension == ".exr")
        return ImageFormat::Exr;
    if (extension == ".pfm")
        return ImageFormat::Pfm;
    throw Error("{}: an image's name must end in .png, .exr or .pfm (or .hdr, to be read)", path.string());
}

void writeImage(const std::filesystem::path& path, const Image& image) {
    switch (imageFormatOf(path)) {
    case ImageFormat::Png: return writeFile(path, encodePng(image));
    case ImageFormat::Exr: return writeFile(path, encodeExr(image));
    case ImageFormat::Pfm: return writeFile(path, encodePfm(image));
    }
}

} // namespace myriad

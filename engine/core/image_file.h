#pragma once

#include <myriad/core/image.h>

#include <filesystem>
#include <string_view>

namespace myriad {

inline constexpr uint32_t kMaxImageSide = 16384;

enum class ImageFormat { Png, Exr, Pfm };

/// Returns the format that the extension of `path` names. Throws Error for an unknown extension.
ImageFormat imageFormatOf(const std::filesystem::path& path);

/// Writes the RGB channels of `image` to `path`. EXR and PFM keep the floats; PNG expects display-encoded values in [0,
/// 1].
void writeImage(const std::filesystem::path& path, const Image& image);

/// Reads the PNG, EXR, PFM or Radiance .hdr file `path`, written by writeImage or by another program.
Image readImage(const std::filesystem::path& path);

/// Returns the size that decodeImage would give for `bytes`, from the header alone. Throws Error, also if a side
/// exceeds kMaxImageSide.
uvec2 measureImage(std::string_view bytes, std::string_view name);

/// Decodes the PNG, JPEG, WebP, TGA or BMP file in `bytes`. `name` identifies it in error messages.
ByteImage decodeImage(std::string_view bytes, std::string_view name);

} // namespace myriad

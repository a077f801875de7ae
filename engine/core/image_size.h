#pragma once

#include <myriad/core/error.h>
#include <myriad/core/image_file.h>

#include <algorithm>

namespace myriad {

/// Returns the size that a file's header declares. Throws Error, with `name`, for a side outside [1, kMaxImageSide].
inline uvec2 validateImageSize(int64_t width, int64_t height, std::string_view name) {
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide)
        throw Error("{}: the image is {}x{}, and a side must be from 1 to {}", name, width, height, kMaxImageSide);
    return {width, height};
}

} // namespace myriad

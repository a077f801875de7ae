// stb would inflate the whole stream, which can be gigabytes for a one-pixel image. libpng keeps only the rows.
#include <myriad/core/png_reader.h>

#include <myriad/core/error.h>

#include <png.h>

namespace myriad {
namespace {

struct PngReader {
    std::string_view unread, name;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);

    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    static void fail(png_structp self, const char* cause) {
        throw Error("{}: the image is broken ({})", static_cast<PngReader*>(png_get_error_ptr(self))->name, cause);
    }

    static void read(png_structp self, png_bytep destination, size_t count) {
        std::string_view& left = static_cast<PngReader*>(png_get_io_ptr(self))->unread;
        if (left.copy(reinterpret_cast<char*>(destination), count) < count)
            fail(self, "cut short");
        left.remove_prefix(count);
    }
};

} // namespace

ByteImage decodePng(std::string_view bytes, std::string_view name) {
    PngReader reader{.unread = bytes, .name = name};
    png_struct* const png = reader.png;
    if (!reader.info)
        throw std::bad_alloc();
    png_set_read_fn(png, &reader, PngReader::read);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE); // Some writers get checksums wrong.
#ifdef PNG_IGNORE_ADLER32                                          // A build option of libpng.
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); // Texts and profiles are deflated too.
    png_read_info(png, reader.info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader.info);

    // The image grows row by row, so a truncated file commits no more memory than it fills.
    ByteImage image;
    image.size = {png_get_image_width(png, reader.info), png_get_image_height(png, reader.info)};
    image.pixels.reserve(size_t{image.size.x} * image.size.y);
    for (int pass = 0; pass < passes; ++pass) {
        for (uint32_t y = 0; y < image.size.y; ++y) {
            if (pass == 0)
                image.pixels.resize(image.pixels.size() + image.size.x);
            png_read_row(png, &image.at(0, y).r, nullptr);
        }
    }
    return image;
}

} // namespace myriad

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

namespace myriad::fuzz {

inline std::string_view asStringView(const uint8_t* data, size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Writes a file into a temporary directory that lasts as long as the process.
std::filesystem::path save(const char* name, std::string_view bytes);

/// Aborts unless `holds`, which makes libFuzzer keep the input.
void require(bool holds, std::string_view fault);

/// `read` must return, or throw an Error of one line that starts with the file's name.
void requireReadOrRejected(const std::filesystem::path& path, const std::function<void()>& read);

/// The file must be refused, or give a scene that a renderer can trust.
void requireValidOrRejected(const std::filesystem::path& path);

} // namespace myriad::fuzz

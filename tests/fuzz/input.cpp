#include "input.h"

#include "scene/scene_checks.h"

#include <myriad/core/error.h>
#include <myriad/scene/load.h>

#include <fstream>

namespace myriad::fuzz {

std::filesystem::path save(const char* name, std::string_view bytes) {
    static const test::TemporaryDirectory directory;
    require(std::ofstream(directory / name, std::ios::binary).write(bytes.data(), std::ssize(bytes)).flush().good(),
            "the input cannot be saved");
    return directory / name;
}

void require(bool holds, std::string_view fault) {
    if (holds)
        return;
    fmt::print(stderr, "{}\n", fault);
    std::abort();
}

void requireReadOrRejected(const std::filesystem::path& path, const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        const std::string_view line = error.what();
        require(line.starts_with(path.string() + ": ") && line.find('\n') == std::string_view::npos, line);
    }
}

void requireValidOrRejected(const std::filesystem::path& path) {
    requireReadOrRejected(path, [&] {
        const testing::AssertionResult sound = test::isSound(loadScene(path));
        require(sound, sound.message());
    });
}

} // namespace myriad::fuzz

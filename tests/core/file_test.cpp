#include "support/files.h"

#include <myriad/core/file.h>

namespace myriad::test {
namespace {

namespace fs = std::filesystem;

TEST(File, ReplacesAFileAndLeavesNoTemporaryFile) {
    const TemporaryDirectory directory;
    const fs::path path = directory / "café noir.bin";
    writeFile(path, "a long first version");
    writeFile(path, std::string("a\0\r\nb", 5));
    requireWritable(directory / "other");
    EXPECT_EQ(readFile(path), std::string("a\0\r\nb", 5));
    EXPECT_EQ(std::distance(fs::directory_iterator(directory.path()), {}), 1);
}

TEST(File, WritesThroughALink) {
    const TemporaryDirectory directory;
    writeFile(directory / "real", "old");
    fs::create_symlink("real", directory / "link");
    writeFile(directory / "link", "new");
    EXPECT_TRUE(fs::is_symlink(directory / "link"));
    EXPECT_EQ(readFile(directory / "real"), "new");
}

TEST(File, WritesThroughADanglingLink) {
    const TemporaryDirectory directory;
    fs::create_symlink("real", directory / "link");
    writeFile(directory / "link", "new");
    EXPECT_TRUE(fs::is_symlink(directory / "link"));
    EXPECT_EQ(readFile(directory / "real"), "new");
}

TEST(File, ReplacingKeepsThePermissionsAndRefusesAReadOnlyFile) {
    const TemporaryDirectory directory;
    const fs::path path = directory / "private";
    writeFile(path, "first");
    for (const auto permissions : {static_cast<fs::perms>(0600), static_cast<fs::perms>(0775)}) {
        fs::permissions(path, permissions);
        writeFile(path, "second");
        EXPECT_EQ(fs::status(path).permissions(), permissions);
    }
    fs::permissions(path, static_cast<fs::perms>(0444));
    EXPECT_TRUE(failsWith([&] { writeFile(path, "third"); }, "private: cannot write: the file is read-only"));
    EXPECT_EQ(readFile(path), "second");
    EXPECT_EQ(std::distance(fs::directory_iterator(directory.path()), {}), 1);
}

TEST(File, ErrorsNameTheFileAndTheCause) {
    const TemporaryDirectory directory;
    EXPECT_TRUE(failsWith([&] { readFile(directory / "absent"); }, "absent: cannot read: No such file"));
    EXPECT_TRUE(failsWith([&] { readFile(directory.path()); }, "Is a directory"));
    EXPECT_TRUE(failsWith([&] { writeFile(directory / "no/x", "x"); }, "no/x: cannot write: No such file"));
    EXPECT_TRUE(failsWith([&] { requireWritable(directory.path()); }, "not a regular file"));
}

} // namespace
} // namespace myriad::test

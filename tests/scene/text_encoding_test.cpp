#include "ply_file.h"
#include "scene_checks.h"

#include <myriad/core/file.h>
#include <myriad/scene/load.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

std::string replaceLineEnds(std::string_view text, std::string_view terminator) {
    std::string result;
    for (const char c : text)
        result += c == '\n' ? terminator : std::string_view(&c, 1);
    return result;
}

class TextEncoding : public testing::Test {
protected:
    TemporaryDirectory directory;
    std::string objText = "mtllib a.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    std::string mtlText = "# comment\nnewmtl red\nKd 1 0 0\n";
    std::string plyText = buildPly(declareVertices(3) + declareFaces(1), "0 0 0\n\n1 0 0\n0 1 0\n3 0 1 2\n");
};

TEST_F(TextEncoding, EveryLineTerminatorGivesTheSameResult) {
    const std::vector<vec3> expected{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    for (const char* terminator : {"\r", " \t\r", "\r\n", "\r\r\n"}) {
        SCOPED_TRACE(testing::PrintToString(terminator));
        writeFile(directory / "a.mtl", replaceLineEnds(mtlText, terminator));
        const Scene scene = loadAs(directory / "a.obj", replaceLineEnds(objText, terminator));
        EXPECT_EQ(getCornerPositions(scene.meshes.at(0)), expected);
        EXPECT_EQ(scene.materials.at(0).baseColor, vec4(1, 0, 0, 1));
        EXPECT_EQ(getCornerPositions(loadAs(directory / "a.ply", replaceLineEnds(plyText, terminator)).meshes.at(0)),
                  expected);
        EXPECT_EQ(loadLights(directory / "a.ply").at(2).position, dvec3(0, 1, 0));
    }
}

TEST_F(TextEncoding, BinaryDataCanStartWithALineFeed) {
    const std::string header =
        buildPly("element vertex 1\n" + declareProperties("uchar", "x y z"), "", "binary_little_endian");
    for (const char* terminator : {"\r", "\n", "\r\n"}) {
        writeFile(directory / "a.ply", replaceLineEnds(header, terminator) + "\n\r\1");
        EXPECT_EQ(loadLights(directory / "a.ply").at(0).position, dvec3(10, 13, 1));
    }
}

TEST_F(TextEncoding, CrCountsInLineNumbers) {
    const std::string ply = replaceLineEnds(buildPly(declareVertices(2), "0 0 0\n\n1 x 0\n"), "\r");
    EXPECT_TRUE(failsWith([&] { loadAs(directory / "a.ply", ply); }, "line 10, vertex 1: \"x\" is not a number"));
    EXPECT_TRUE(failsWith([&] { loadAs(directory / "a.obj", "v 0 0 0\r\rv 1"); }, "a.obj: line 3: "));
}

TEST_F(TextEncoding, AByteOrderMarkCanStartAnyObjLine) {
    const Scene scene = loadAs(directory / "a.obj", "v 0 0 0\n\xEF\xBB\xBFv 1 2 3\n");
    EXPECT_EQ(getCornerPositions(scene.meshes.at(0)).at(1), vec3(1, 2, 3));
}

TEST_F(TextEncoding, NoBreakSpacesAndNulsAreBlanksInAPlyHeader) {
    using namespace std::string_literals;
    for (const std::string& property : {"property\u00A0float\u00A0 range\n"s, "property float range\0\0\n"s}) {
        writeFile(directory / "a.ply", buildPly(declareVertices(1) + property, "1 2 3 7"));
        EXPECT_EQ(loadLights(directory / "a.ply").at(0).range, 7);
    }
}

TEST_F(TextEncoding, AnUnreadableMtlIsReported) {
    writeFile(directory / "a.mtl", "");
    EXPECT_EQ(loadAs(directory / "a.obj", objText).warnings, Lines{"the material \"red\" is in no library"});
    writeFile(directory / "a.mtl", "newmtl red\nKd\u00A01 0 0");
    EXPECT_TRUE(loadAs(directory / "a.obj", objText).warnings.at(0).starts_with("a.mtl, line 2: the keyword"));
}

TEST_F(TextEncoding, Utf16IsReportedByName) {
    const std::string cause = "line 1: the text encoding is UTF-16 or UTF-32: save the file as UTF-8";
    for (const auto& [mark, isBigEndian] : {std::pair{"\xFF\xFE", false}, {"\xFE\xFF", true}, {"", false}}) {
        const auto encode = [result = std::string(mark), encodeBigEndian = isBigEndian](std::string_view text) {
            std::string bytes = result;
            for (const char c : text)
                bytes += encodeBigEndian ? std::string{'\0', c} : std::string{c, '\0'};
            return bytes;
        };
        EXPECT_TRUE(failsWith([&] { loadAs(directory / "a.obj", encode(objText)); }, cause));
        EXPECT_TRUE(failsWith([&] { loadAs(directory / "a.ply", encode(plyText)); }, cause));
        EXPECT_TRUE(failsWith([&] { loadLights(directory / "a.ply"); }, cause));
        writeFile(directory / "a.mtl", encode(mtlText));
        EXPECT_EQ(loadAs(directory / "a.obj", objText).warnings,
                  Lines{"the materials of a.mtl are left out: " + cause});
    }
}

} // namespace
} // namespace myriad::test

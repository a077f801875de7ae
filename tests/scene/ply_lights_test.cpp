#include "scene_checks.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/scene/load.h>

#include <rapidcheck/gtest.h>

#include <cmath>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

using namespace std::string_literals;

const std::string kXyz = "property float x\nproperty float y\nproperty float z\n";

std::string buildLightsPly(const std::string& format, const std::string& declarations, const std::string& body) {
    return "ply\nformat " + format + " 1.0\n" + declarations + "end_header\n" + body;
}

std::vector<Light> loadLightsFromBytes(const std::string& bytes) {
    const TemporaryDirectory directory;
    writeFile(directory / "lights.ply", bytes);
    return loadLights(directory / "lights.ply");
}

/// One light at (1, 2, 3), with more properties.
Light loadLightWith(const std::string& properties, const std::string& values) {
    return loadLightsFromBytes(buildLightsPly("ascii", "element vertex 1\n" + kXyz + properties, "1 2 3 " + values))
        .at(0);
}

std::string readColorOfType(const std::string& type) {
    return fmt::format("property {0} red\nproperty {0} green\nproperty {0} blue\n", type);
}

TEST(PlyLights, APositionAloneIsAWhitePointOfOneCandela) {
    const Light light = loadLightWith("", "");
    EXPECT_EQ(light.position, dvec3(1, 2, 3));
    EXPECT_EQ(light.intensity, vec3(1));
    EXPECT_EQ(light.range, 0);
    EXPECT_EQ(light.direction, vec3(0, -1, 0));
    EXPECT_EQ(light.innerDegrees, 180);
    EXPECT_EQ(light.outerDegrees, 180);
    EXPECT_EQ(loadLightWith("property float outer\n", "40").innerDegrees, 0);
    EXPECT_TRUE(loadLightsFromBytes(buildLightsPly("ascii", "element vertex 0\n" + kXyz, "")).empty());
}

TEST(PlyLights, ReadsPropertiesInAnyOrder) {
    std::string declarations = "element vertex 1\n";
    for (const char* name :
         {"outer", "z", "blue", "nz", "range", "x", "green", "ny", "intensity", "inner", "y", "red", "nx"})
        declarations += "property double "s + name + "\n";
    const Light light =
        loadLightsFromBytes(buildLightsPly("ascii", declarations, "45 3 2 0 7 6378137.001 .5 0 +1e1 30 -2 0.25 1\n"))
            .at(0);
    EXPECT_EQ(light.position, dvec3(6378137.001, -2, 3));
    EXPECT_EQ(light.intensity, vec3(2.5, 5, 20));
    EXPECT_EQ(light.range, 7);
    EXPECT_EQ(light.direction, vec3(1, 0, 0));
    EXPECT_EQ(light.innerDegrees, 30);
    EXPECT_EQ(light.outerDegrees, 45);
}

TEST(PlyLights, IntegerColorsAreSrgb) {
    EXPECT_TRUE(isNear(loadLightWith(readColorOfType("uchar"), "255 128 0").intensity, {1, 0.2158605, 0}));
    EXPECT_TRUE(isNear(loadLightWith(readColorOfType("ushort"), "65535 32896 0").intensity, {1, 0.2158605, 0}));
}

TEST(PlyLights, FloatColorsStayLinearAboveOne) {
    EXPECT_EQ(loadLightWith(readColorOfType("float"), "200 60 30").intensity, vec3(200, 60, 30));
}

TEST(PlyLights, ReadsShortColorNames) {
    EXPECT_TRUE(isNear(loadLightWith("property uchar r\nproperty uchar g\nproperty uchar b\n", "200 60 30").intensity,
                       kLinearRed));
}

TEST(PlyLights, SkipsAnUnknownHeaderLine) {
    EXPECT_EQ(loadLightWith("elephant\nproperty float range\n", "7").range, 7);
}

TEST(PlyLights, KeepsValuesThatAreNotFinite) {
    const Light light = loadLightWith("property float range\nproperty float intensity\n", "NaN -inf");
    EXPECT_TRUE(std::isnan(light.range));
    EXPECT_EQ(light.intensity, vec3(-INFINITY));
}

TEST(PlyLights, ReadsEveryTypeInBothByteOrders) {
    for (const auto& [name, alias, big, value] : {std::tuple{"char", "int8", "\xFE"s, -2.0},
                                                  {"uchar", "uint8", "\xFE"s, 254},
                                                  {"short", "int16", "\xFF\x01"s, -255},
                                                  {"ushort", "uint16", "\xFF\x01"s, 65281},
                                                  {"int", "int32", "\xFF\xFF\xFE\x01"s, -511},
                                                  {"uint", "uint32", "\xFF\xFF\xFE\x01"s, 4294966785},
                                                  {"float", "float32", "\xC0\x20\0\0"s, -2.5},
                                                  {"double", "float64", "\x40\x04\0\0\0\0\0\0"s, 2.5}}) {
        const std::string declarations =
            fmt::format("element vertex 1\nproperty {0} x\nproperty {1} y\nproperty {0} z\n", name, alias);
        const std::string body = fmt::format("{0}{0}{0}", big);
        EXPECT_EQ(loadLightsFromBytes(buildLightsPly("binary_big_endian", declarations, body)).at(0).position,
                  dvec3(value))
            << name;
        EXPECT_EQ(
            loadLightsFromBytes(buildLightsPly("binary_little_endian", declarations, {body.rbegin(), body.rend()}))
                .at(0)
                .position,
            dvec3(value));
    }
}

TEST(PlyLights, SkipsWhatItDoesNotKnowInRowsOfAnyLength) {
    constexpr int kCount = 20000; // Enough for values to straddle the reader's blocks.
    const std::string declarations = "element note 1\nproperty list uchar short words\nelement nothing 99999999999\n"
                                     "element vertex 20000\nproperty list uint8 uint8 tags\n" +
                                     kXyz;
    std::string text = "2 7 7\n";
    std::string binary = "\2abcd";
    for (int i = 0; i < kCount; ++i) {
        text += fmt::format("{} {} 0.5 -1\n", i % 3 == 0 ? "0" : "2 9 9", i);
        binary += (i % 3 == 0 ? "\0"s : "\2ab") + toBytes<vec3>({{i, 0.5, -1}});
    }
    for (const std::string& file :
         {buildLightsPly("ascii", declarations, text), buildLightsPly("binary_little_endian", declarations, binary)}) {
        const std::vector<Light> lights = loadLightsFromBytes(file);
        ASSERT_EQ(lights.size(), kCount);
        for (int i = 0; i < kCount; ++i)
            ASSERT_EQ(lights[i].position, dvec3(i, 0.5, -1));
    }
}

TEST(PlyLights, AcceptsTextAsEditorsSaveIt) {
    const std::vector<Light> lights = loadLightsFromBytes(
        "\xEF\xBB\xBFply \r\ncomment end_header é\r\nformat ascii 1.0\r\nobj_info x\r\n\r\nelement\tvertex  2\r\n" +
        kXyz + "end_header\r\n 1\t2  3 \r\n\r\n4 5 6");
    ASSERT_EQ(lights.size(), 2);
    EXPECT_EQ(lights[1].position, dvec3(4, 5, 6));
}

TEST(PlyLights, RefusesABrokenFileWithItsLocation) {
    const std::string two = "element vertex 2\n" + kXyz;
    const std::string listed = "element vertex 1\n" + kXyz + "property list int float tags\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not a PLY file: it is empty"},
        {"plywood\n", "not a PLY file: its first line is not"},
        {"ply\nformat ascii 1.0\n", "line 3: the file ends before end_header"},
        {"ply\nend_header", "the header has no format"},
        {buildLightsPly("utf8", "", ""), "line 2: \"utf8\" is not a PLY format"},
        {buildLightsPly("ascii", "elephant vertex 2\n", ""), "line 3: \"elephant\" is not a PLY keyword"},
        {buildLightsPly("ascii", two + "proprety float range\n", ""), "line 7: \"proprety\" is not a PLY keyword"},
        {buildLightsPly("ascii", kXyz, ""), "line 3: a property comes before any element"},
        {buildLightsPly("ascii", "element vertex -1\n", ""), "line 3: \"-1\" is not a count"},
        {buildLightsPly("ascii", two + "property half w\n", ""), "line 7: \"half\" is not a PLY type"},
        {buildLightsPly("ascii", two + "property list float int w\n", ""),
         "line 7: a list's length must be an integer"},
        {buildLightsPly("ascii", "", ""), "the header has no vertex element"},
        {buildLightsPly("ascii", "element vertex 9\n", ""), "the vertex element has no x, y and z"},
        {buildLightsPly("ascii", "element vertex 0\n" + kXyz + "property float nx\n", ""),
         "nx, ny and nz go together, and ny"},
        {buildLightsPly("ascii", "element vertex 4194305\n", ""), "4194305 lights are too many: the limit is 4194304"},
        {buildLightsPly("ascii", "element vertex 4194304\n" + kXyz, "1 2 3"),
         "the file is cut short: it has no room for"},
        {buildLightsPly("binary_big_endian", two, std::string(23, 'a')), "the file is cut short: it has no room for"},
        {buildLightsPly("ascii", two, "1.00 2.00 3.00\n"), "line 9, vertex 1: the file is cut short"},
        {buildLightsPly("ascii", two, "1 2 3\n4.0 5.0\n"), "line 9, vertex 1: the line has too few values"},
        {buildLightsPly("ascii", two, "1 2 3 4\n5 6 7\n"), "line 8, vertex 0: the line has more values"},
        {buildLightsPly("ascii", two, "1 2,5 3\n4 5 6\n"), "line 8, vertex 0: \"2,5\" is not a number"},
        {buildLightsPly("ascii", listed, "1 2 3 -1"), "line 9, vertex 0: a list has the length -1"},
        {buildLightsPly("ascii", listed, "1 2 3 0.5"), "line 9, vertex 0: 0.5 is not an integer from"},
        {buildLightsPly("binary_big_endian", listed, std::string(20, 'a')), "vertex 0: the file is cut short"},
    };
    for (const auto& broken : cases)
        EXPECT_TRUE(failsWith([&] { loadLightsFromBytes(broken.first); }, "lights.ply: " + broken.second))
            << broken.second;
    EXPECT_TRUE(failsWith([] { loadLights("absent.ply"); }, "absent.ply: cannot read: No such file"));
}

RC_GTEST_PROP(PlyLights, SurvivesAChangedByte, (uint8_t byte, bool binary)) {
    std::string file = buildLightsPly(binary ? "binary_little_endian" : "ascii",
                                      "element vertex 1\n" + kXyz + readColorOfType("uchar"), "1.5 2.5 3.5 40 50 60\n");
    file[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, file.size()))] = static_cast<char>(byte);
    try {
        const size_t count = loadLightsFromBytes(file).size();
        RC_ASSERT(count <= 1U);
    } catch (const Error&) {
        RC_ASSERT(static_cast<bool>(failsWith([&] { loadLightsFromBytes(file); }, "lights.ply: ")));
    }
}

} // namespace
} // namespace myriad::test

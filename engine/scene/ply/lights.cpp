#include <myriad/scene/ply/lights.h>

#include <myriad/scene/limits.h>
#include <myriad/scene/ply/colors.h>

#include <optional>

namespace myriad::ply {
namespace {

float scalarOr(const Row& row, const std::optional<size_t>& column, float absent) {
    return column ? static_cast<float>(row.scalars[*column]) : absent;
}

} // namespace

std::vector<Light> readLights(const std::filesystem::path& path) {
    Reader reader(path);
    const Element& element = reader.header().vertices();
    requireAtMost(kMaxLightsInFile, element.count, "lights");
    reader.validateRowCounts();

    const VectorColumns positions = VectorColumns::requirePositions(element);
    const std::optional<VectorColumns> directions = VectorColumns::find(element, {"nx", "ny", "nz"});
    const ColorColumns colors(element);
    const std::optional<size_t> intensity = element.findScalar("intensity");
    const std::optional<size_t> range = element.findScalar("range");
    const std::optional<size_t> inner = element.findScalar("inner");
    const std::optional<size_t> outer = element.findScalar("outer");

    std::vector<Light> lights;
    lights.reserve(element.count);
    reader.read(element, [&](const Row& row) {
        const Light absent;
        lights.push_back({.position = positions.in(row),
                          .intensity = colors.readColor(row) * scalarOr(row, intensity, 1),
                          .range = scalarOr(row, range, absent.range),
                          .direction = directions ? vec3(directions->in(row)) : absent.direction,
                          .innerDegrees = scalarOr(row, inner, outer ? 0 : absent.innerDegrees),
                          .outerDegrees = scalarOr(row, outer, absent.outerDegrees)});
    });
    return lights;
}

} // namespace myriad::ply

#include <myriad/scene/atrium/shapes.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <array>

namespace myriad::atrium {
namespace {

/// The points of a sheet, with a margin of one cell.
class Lattice {
public:
    Lattice(ivec2 cells, const std::function<SheetPoint(vec2)>& pointAt) : stride_(cells.x + 3) {
        for (int y = -1; y <= cells.y + 1; ++y)
            for (int x = -1; x <= cells.x + 1; ++x)
                points_.push_back(pointAt(vec2(x, y) / vec2(cells)));
    }

    size_t size() const { return points_.size(); }
    size_t getNodeIndex(ivec2 node) const { return (node.y + 1) * stride_ + node.x + 1; }
    const SheetPoint& operator[](ivec2 node) const { return points_[getNodeIndex(node)]; }

    /// Averages, by area, the cells around a corner of `cell` that no crease parts from it.
    vec3 normalAt(ivec2 cell, ivec2 corner, float creaseCosine) const {
        const ivec2 step = 2 * corner - 1;
        const vec3 own = computeAreaVector(cell);
        const vec3 beside = computeAreaVector(cell + ivec2(step.x, 0));
        const vec3 above = computeAreaVector(cell + ivec2(0, step.y));
        const auto getWeight = [&](vec3 other) {
            return glm::dot(own, other) > creaseCosine * glm::length(own) * glm::length(other) ? 1.0F : 0.0F;
        };
        return glm::normalize(own + getWeight(beside) * beside + getWeight(above) * above +
                              getWeight(beside) * getWeight(above) * computeAreaVector(cell + step));
    }

private:
    vec3 computeAreaVector(ivec2 cell) const {
        const auto corner = [&](int x, int y) { return (*this)[cell + ivec2(x, y)].position; };
        return glm::cross(corner(1, 1) - corner(0, 0), corner(0, 1) - corner(1, 0));
    }

    size_t stride_;
    std::vector<SheetPoint> points_;
};

/// Returns a function from a sheet's y to the point on `profile`, with the arc length up to that point as z.
auto makeProfileSampler(const Profile& profile) {
    std::vector<vec3> stops{vec3(profile.front(), 0)};
    for (size_t i = 1; i < profile.size(); ++i)
        stops.emplace_back(profile[i], stops.back().z + glm::distance(profile[i - 1], profile[i]));
    return [stops](float y) { return stops[std::lround(glm::clamp(y, 0.0F, 1.0F) * float(stops.size() - 1))]; };
}

} // namespace

mat4 at(vec3 position) {
    return glm::translate(mat4(1), position);
}

mat4 makeRotation(float degrees, vec3 axis) {
    return glm::rotate(mat4(1), glm::radians(degrees), axis);
}

mat4 makeScale(float factor) {
    return glm::scale(mat4(1), vec3(factor));
}

Profile inward(Profile profile) {
    std::ranges::reverse(profile);
    for (vec2& point : profile)
        point.x = -point.x;
    return profile;
}

Profile scaleProfile(Profile profile, float factor) {
    for (vec2& point : profile)
        point *= factor;
    return profile;
}

Mesh sheet(ivec2 cells, const std::function<SheetPoint(vec2)>& pointAt, float creaseDegrees) {
    constexpr float kMinArea = 1e-6F; // Cells collapse at poles and mitres.
    constexpr std::array<std::array<ivec2, 3>, 2> kTriangles{{{{{0, 0}, {1, 0}, {1, 1}}}, {{{0, 0}, {1, 1}, {0, 1}}}}};
    const Lattice lattice(cells, pointAt);
    const float creaseCosine = std::cos(glm::radians(creaseDegrees));

    Mesh mesh;
    std::vector<std::vector<uint32_t>> verticesAtNode(lattice.size());
    const auto vertexAt = [&](ivec2 cell, ivec2 corner) {
        const vec3 normal = lattice.normalAt(cell, corner, creaseCosine);
        std::vector<uint32_t>& known = verticesAtNode[lattice.getNodeIndex(cell + corner)];
        for (const uint32_t index : known)
            if (glm::distance(mesh.vertices[index].normal, normal) < 1e-3F)
                return index;
        const SheetPoint& point = lattice[cell + corner];
        mesh.vertices.push_back({.position = point.position, .normal = normal, .uv = point.uv});
        return known.emplace_back(mesh.vertices.size() - 1);
    };
    for (int i = 0; i < cells.x * cells.y; ++i) {
        const ivec2 cell(i % cells.x, i / cells.x);
        for (const auto& [a, b, c] : kTriangles) {
            const vec3 origin = lattice[cell + a].position;
            const vec3 area = glm::cross(lattice[cell + b].position - origin, lattice[cell + c].position - origin);
            if (glm::length(area) > kMinArea)
                mesh.indices.insert(mesh.indices.end(), {vertexAt(cell, a), vertexAt(cell, b), vertexAt(cell, c)});
        }
    }
    return mesh;
}

Mesh lathe(const Profile& profile, int segments, float turns) {
    const auto stopAt = makeProfileSampler(profile);
    const float girth = kTurn * turns * std::ranges::max(profile, {}, [](vec2 point) { return point.x; }).x;
    return sheet({segments, profile.size() - 1}, [&](vec2 t) {
        const vec3 stop = stopAt(t.y);
        const float angle = kTurn * glm::fract(t.x * turns);
        return SheetPoint{{stop.x * std::sin(angle), stop.y, stop.x * std::cos(angle)}, {t.x * girth, -stop.z}};
    });
}

Mesh frame(const Profile& profile, vec2 halfSize) {
    // A side has two columns of points to itself, so its texture runs straight. The cells between sides collapse.
    constexpr std::array<vec2, 5> kCorners{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
    constexpr int kCells = 7;
    const auto stopAt = makeProfileSampler(profile);
    return sheet({kCells, profile.size() - 1}, [&](vec2 t) {
        const long column = std::lround(glm::clamp(t.x, 0.0F, 1.0F) * kCells);
        const vec2 along = (kCorners.at(column / 2 + 1) - kCorners.at(column / 2)) / 2.0F;
        const vec3 stop = stopAt(t.y);
        const vec2 corner = kCorners.at((column + 1) / 2) * (halfSize + stop.x);
        return SheetPoint{{corner.x, stop.y, corner.y}, {glm::dot(corner, along), -stop.z}};
    });
}

Mesh rectangle(vec2 size) {
    return sheet({1, 1}, [=](vec2 t) {
        return SheetPoint{vec3(size * vec2(t.x - 0.5F, t.y), 0), size * vec2(t.x, 1 - t.y)};
    });
}

Mesh box(vec3 size) {
    const float inset = glm::min(size.x, size.z) / 2;
    return frame({{-inset, 0}, {0, 0}, {0, size.y}, {-inset, size.y}}, vec2(size.x, size.z) / 2.0F);
}

Mesh sphere(float radius, int segments) {
    Profile meridian;
    for (int i = 0; i <= segments / 2; ++i) {
        const float angle = kTurn * float(i) / float(segments);
        meridian.emplace_back(radius * std::sin(angle), -radius * std::cos(angle));
    }
    return lathe(meridian, segments);
}

} // namespace myriad::atrium

#pragma once

#include <myriad/voxel/lattice.h>

#include <algorithm>
#include <array>
#include <span>

// Conservative voxelization (Schwarz and Seidel 2010): a triangle overlaps a box if its plane does, and if its
// projections along all three axes overlap the box's.
namespace myriad {

using Corners = std::array<dvec3, 3>;

inline double computeArea(const Corners& c) {
    return glm::length(glm::cross(c[1] - c[0], c[2] - c[0])) / 2;
}

/// Finds the grid cells that a triangle overlaps. The axes are permuted so that z is the normal's dominant axis.
class TriangleRaster {
public:
    /// The overlap tolerance, in cells. Geometry exactly on a boundary overlaps both cells, regardless of rounding.
    static constexpr double kOverlapTolerance = 1e-7;

    explicit TriangleRaster(const Corners& corners) {
        const dvec3 facing = glm::abs(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        axes_ = (ivec3(1, 2, 3) + findLargestAxis(facing)) % 3;
        Corners permuted;
        for (size_t i = 0; i < 3; ++i) {
            permuted[i] = permuteAxes(corners[i]);
            bounds_.include(permuted[i]);
        }
        const dvec3 normal = glm::cross(permuted[1] - permuted[0], permuted[2] - permuted[0]);
        if (normal.z == 0) {
            bounds_ = {dvec3(0), dvec3(-2)};
            return;
        }
        height_ = dvec3(-normal.x, -normal.y, glm::dot(normal, permuted[0])) / normal.z;
        for (int along = 0; along < 3; ++along) {
            const dvec3 axis = glm::dmat3(1)[along] * (normal[along] < 0 ? -1.0 : 1.0);
            for (int i = 0; i < 3; ++i) {
                const dvec3 inward = glm::cross(axis, permuted[(i + 1) % 3] - permuted[i]);
                // The edge function is evaluated at the cell's innermost corner.
                const dvec3 corner = glm::mix(dvec3(-kOverlapTolerance), dvec3(1 + kOverlapTolerance),
                                              glm::greaterThan(inward, dvec3(0)));
                edges_[3 * along + i] = dvec4(inward, glm::dot(inward, corner - permuted[i]));
            }
        }
    }

    /// Calls `visit` for each overlapped cell from `first` to `last`, inclusive.
    void forEachCube(ivec3 first, ivec3 last, const auto& visit) const {
        const dvec3 low = glm::max(glm::floor(bounds_.min - kOverlapTolerance), permuteAxes(first));
        const dvec3 high = glm::min(glm::floor(bounds_.max + kOverlapTolerance), permuteAxes(last));
        for (auto y = static_cast<int>(low.y); y <= high.y; ++y) {
            const dvec2 row = computeRowSpan(y, {low.x, high.x});
            for (auto x = static_cast<int>(row.x); x <= row.y; ++x) {
                const double middle = glm::dot(height_, dvec3(x + 0.5, y + 0.5, 1));
                const double half = (std::abs(height_.x) + std::abs(height_.y)) / 2 + 3 * kOverlapTolerance;
                for (auto z = static_cast<int>(std::max(middle - half, low.z)); z <= std::min(middle + half, high.z);
                     ++z) {
                    const auto isInside = [&](const dvec4& edge) { return glm::dot(edge, dvec4(x, y, z, 1)) >= 0; };
                    ivec3 cube;
                    cube[axes_.x] = x;
                    cube[axes_.y] = y;
                    cube[axes_.z] = z;
                    if (std::all_of(edges_.begin(), edges_.begin() + 6, isInside))
                        visit(cube);
                }
            }
        }
    }

private:
    dvec3 permuteAxes(const dvec3& v) const { return {v[axes_.x], v[axes_.y], v[axes_.z]}; }

    /// Returns the first and last x of row `y` inside the projection along z. Solving for them keeps slivers cheap.
    dvec2 computeRowSpan(int y, dvec2 span) const {
        for (const dvec4& edge : std::span(edges_).last(3)) {
            const double rest = edge.y * y + edge.w;
            if (edge.x > 0)
                span.x = std::max(span.x, std::min(std::ceil(-rest / edge.x), span.y + 1));
            else if (edge.x < 0)
                span.y = std::min(span.y, std::floor(-rest / edge.x));
            else if (rest < 0)
                span.y = -1;
        }
        return span;
    }

    ivec3 axes_;
    Bounds bounds_;
    dvec3 height_{0};              ///< On the plane, z is the dot product of this and (x, y, 1).
    std::array<dvec4, 9> edges_{}; ///< Edge functions of the x, y and z projections; non-negative inside.
};

} // namespace myriad

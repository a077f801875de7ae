// Ear clipping: a corner that turns the polygon's way, and whose triangle holds no other corner, can be cut off. Only a
// corner that turns the other way can lie in such a triangle, so a convex polygon costs no search.
#include <myriad/scene/polygon.h>

#include <myriad/scene/limits.h>

#include <algorithm>

namespace myriad {
namespace {

class Outline {
public:
    Outline(std::span<const Vertex> vertices, std::span<const uint32_t> corners) {
        const size_t count = corners.size();
        const dvec3 origin = vertices[corners[0]].position;
        points_.reserve(count);
        for (size_t i = 0; i < count; ++i)
            points_.push_back(
                {dvec3(vertices[corners[i]].position) - origin, (i + count - 1) % count, (i + 1) % count});
        for (const Point& point : points_)
            normal_ += glm::cross(point.position, points_[point.next].position);
        for (size_t i = 0; i < count; ++i)
            if (computeOrientation(previous(i), i, next(i)) < 0)
                reflex_.push_back(i);
        if (!reflex_.empty())
            requireAtMost(kMaxConcaveCorners, count, "corners of a concave polygon");
    }

    size_t previous(size_t i) const { return points_[i].previous; }
    size_t next(size_t i) const { return points_[i].next; }

    bool isEar(size_t b) const {
        const size_t a = previous(b);
        const size_t c = next(b);
        const auto isInside = [&](size_t p) {
            const auto liesAt = [&](size_t corner) { return points_[p].position == points_[corner].position; };
            return !liesAt(a) && !liesAt(b) && !liesAt(c) && computeOrientation(a, b, p) >= 0 &&
                   computeOrientation(b, c, p) >= 0 && computeOrientation(c, a, p) >= 0;
        };
        return computeOrientation(a, b, c) > 0 && std::ranges::none_of(reflex_, isInside);
    }

    void cutOff(size_t i) {
        points_[previous(i)].next = next(i);
        points_[next(i)].previous = previous(i);
        std::erase(reflex_, i);
    }

private:
    struct Point {
        dvec3 position;
        size_t previous, next;
    };

    /// Positive where the way from a through b to c turns as the whole polygon does.
    double computeOrientation(size_t a, size_t b, size_t c) const {
        const dvec3& origin = points_[a].position;
        return glm::dot(glm::cross(points_[b].position - origin, points_[c].position - origin), normal_);
    }

    std::vector<Point> points_;
    std::vector<size_t> reflex_;
    dvec3 normal_{0};
};

} // namespace

void triangulate(std::span<const Vertex> vertices, std::span<const uint32_t> corners, std::vector<uint32_t>& indices) {
    if (corners.size() == 3)
        indices.insert(indices.end(), corners.begin(), corners.end());
    if (corners.size() <= 3)
        return;

    // A polygon that crosses itself can run out of ears. What is left when the search gives up becomes a fan.
    constexpr size_t kMaxMissesPerCorner = 32;
    size_t missesLeft = kMaxMissesPerCorner * corners.size();
    Outline outline(vertices, corners);
    size_t tip = 1;
    for (size_t left = corners.size(); left >= 3; --left) {
        for (; left > 3 && missesLeft > 0 && !outline.isEar(tip); --missesLeft)
            tip = outline.next(tip);
        indices.insert(indices.end(), {corners[outline.previous(tip)], corners[tip], corners[outline.next(tip)]});
        outline.cutOff(tip);
        tip = outline.next(tip);
    }
}

} // namespace myriad

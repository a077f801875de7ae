#include <myriad/scene/atrium/parts.h>

#include <myriad/scene/atrium/noise.h>
#include <myriad/scene/atrium/shapes.h>

namespace myriad::atrium {
namespace {

constexpr float kClothCreaseDegrees = 90;

/// Where a piece of cloth lies, from (0, 0) at its top left to (1, 1) at its bottom right.
using Drape = std::function<vec3(vec2)>;

/// Waves between -1 and 1 across a cloth, which wander as they run down it.
float folds(vec2 t, float count, int seed) {
    const vec3 phase = kTurn * jitter(seed, 0);
    const float wander = std::sin(7 * t.x + 2.5F * t.y + phase.x) + 0.4F * std::sin(5 * t.y + phase.y);
    return std::sin(kTurn * count * t.x + wander + phase.z) * (0.8F + 0.2F * std::sin(11 * t.x + phase.y));
}

/// The stretch of a drape from `top` to `bottom`.
Mesh cloth(ivec2 cells, float length, const Drape& drape, float top = 0, float bottom = 1) {
    const auto pointAt = [&](vec2 t) {
        const vec2 onCloth(t.x, glm::mix(bottom, top, t.y));
        return SheetPoint{drape(onCloth), onCloth * vec2(kClothWidth, length)};
    };
    return sheet(cells, pointAt, kClothCreaseDegrees);
}

Model fringedCloth(Finish finish, ivec2 cells, float length, const Drape& drape) {
    constexpr float kFringeLength = 0.2F;
    Model model;
    model.add(finish, cloth(cells, length, drape));
    model.add(Finish::Fringe, cloth({cells.x, 1}, length, drape, 1, 1 + kFringeLength / length));
    return model;
}

/// Extends along +X, and ends in a spearhead.
Model pole(float length) {
    constexpr float kRadius = 0.035F;
    Model model;
    model.add(Finish::Gold, lathe({{kRadius, 0}, {kRadius, length}, {0.08F, length + 0.06F}, {0, length + 0.3F}}, 8),
              makeRotation(-90, kZ));
    return model;
}

} // namespace

Model banner(Finish finish, int seed) {
    constexpr float kLength = 3.6F;
    constexpr float kWidth = 0.88F * kClothWidth; // The folds take up the rest.
    constexpr float kClearance = 0.6F;
    constexpr float kPoint = 0.4F;
    Model model = fringedCloth(finish, {36, 8}, kLength, [=](vec2 t) {
        const float fromCentre = t.x - 0.5F;
        const float drop = t.y * (kLength - kPoint * 2 * std::abs(fromCentre));
        const float depth = (0.02F + 0.11F * std::sqrt(glm::max(t.y, 0.0F))) * folds(t, 4, seed);
        return vec3(kClearance + kWidth * (0.5F + fromCentre * (1 - 0.08F * t.y)), -drop, depth);
    });
    model.add(pole(kClearance + kWidth + 0.08F));
    return model;
}

Model awning(Finish finish, int seed) {
    constexpr float kHalfSpan = kCourtHalfSize.y - kWallFace;
    constexpr float kWidth = 2.3F;
    constexpr float kSag = 1.7F;
    Model model;
    model.add(finish, cloth({28, 20}, 2 * kHalfSpan * kClothWidth / kWidth, [=](vec2 t) {
                  const float slack = 4 * t.y * (1 - t.y);
                  const float drop = slack * (kSag + 0.1F * folds(t, 4, seed));
                  return vec3(kHalfSpan * (2 * t.y - 1), -drop, kWidth * (t.x - 0.5F) * (1 - 0.12F * slack));
              }));
    return model;
}

Model curtains(Finish finish, float height) {
    constexpr float kTieAt = 2.0F / 3;
    constexpr float kTiedWidth = 0.24F;
    constexpr float kHemWidth = 0.5F;
    Model left = fringedCloth(finish, {40, 15}, height, [=](vec2 t) {
        const float aboveTie = glm::clamp(t.y / kTieAt, 0.0F, 1.0F);
        const float belowTie = glm::max(t.y - kTieAt, 0.0F) / (1 - kTieAt);
        const float width = glm::mix(kArchRadius, kTiedWidth, glm::smoothstep(0.0F, 1.0F, aboveTie * aboveTie)) +
                            (kHemWidth - kTiedWidth) * glm::smoothstep(0.0F, 1.0F, belowTie);
        return vec3(t.x * width - kArchRadius, -t.y * height, (0.012F + 0.06F * width) * folds(t, 5, 0));
    });
    const Profile tie{{0.1F, -0.06F}, {0.15F, -0.02F}, {0.15F, 0.02F}, {0.1F, 0.06F}};
    left.add(Finish::Gold, lathe(tie, 12), at({kTiedWidth / 2 - kArchRadius, -kTieAt * height, 0}));
    Model model = left;
    model.add(left, makeRotation(180));
    model.add(pole(kBay - 0.4F), at(-kX * kBay / 2.0F));
    return model;
}

} // namespace myriad::atrium

#include <myriad/scene/atrium/patterns.h>

#include <myriad/scene/atrium/noise.h>
#include <myriad/scene/atrium/shapes.h>

namespace myriad::atrium {
namespace {

constexpr float kTexelSoftness = 0.001F; ///< About a texel.

/// How much of a texel a shape covers, given the signed distance to it, which is negative inside.
float coverage(float distance, float softness = kTexelSoftness) {
    return glm::clamp(0.5F - distance / (2 * softness), 0.0F, 1.0F);
}

/// The distance to the nearest whole number.
float zigzag(float x) {
    return 0.5F - std::abs(std::abs(x - float(static_cast<int>(x))) - 0.5F);
}

/// The brightness of marble: veins are the contours of a ramp that noise has bent.
float veining(vec2 uv) {
    const float drift = clouds(uv);
    const float mottle = clouds(3.0F * uv);
    const float vein = coverage(zigzag(2 * uv.x + uv.y + 0.7F * drift + 0.12F * mottle) - 0.02F, 0.06F);
    const float hairline = coverage(zigzag(2 * uv.y - uv.x + 0.5F * mottle), 0.03F);
    return 0.92F + 0.07F * mottle - 0.3F * vein * (0.7F + mottle / 2) - 0.16F * hairline;
}

} // namespace

Texel ashlar(vec2 uv) {
    constexpr int kCourses = 10;
    constexpr int kBlocks = 4;
    constexpr float kJoint = 0.0012F; // Half its width, in tiles, as is the bevel.
    constexpr float kBevel = 0.004F;
    constexpr vec3 kPale{0.64F, 0.61F, 0.55F};
    constexpr vec3 kWarm{0.5F, 0.45F, 0.38F};
    constexpr vec3 kMortar{0.26F, 0.24F, 0.21F};

    const int course = static_cast<int>(uv.y * kCourses);
    const float along = uv.x * kBlocks + 0.5F * float(course % 2) + 0.25F * hashToUnit(course, -1);
    const vec3 block = jitter(static_cast<int>(along) % kBlocks, course);
    const float stain = clouds(vec2(2, 4) * uv + vec2(block));
    const float grain = clouds(9.0F * uv);
    const float toJoint = glm::min(zigzag(along) / kBlocks, zigzag(uv.y * kCourses) / kCourses) - kJoint;
    const float face = glm::smoothstep(0.0F, kBevel * (1 + 0.6F * grain), toJoint);
    const vec3 stone = glm::mix(kPale, kWarm, 0.45F + 0.4F * block.z + 0.3F * stain) * (1 + 0.07F * grain);
    return {.color = glm::mix(stone, kMortar, coverage(toJoint)),
            .roughness = 0.9F - face * (0.25F + 0.1F * stain),
            .height = face * (0.009F + 0.003F * stain + 0.001F * grain)};
}

Texel whiteMarble(vec2 uv) {
    const float brightness = veining(uv);
    return {.color = vec3(0.75F, 0.73F, 0.69F) * brightness,
            .roughness = 0.75F - 0.35F * brightness,
            .height = 0.0005F * brightness};
}

Texel darkMarble(vec2 uv) {
    const float vein = 1 - veining(uv);
    return {.color = vec3(0.32F + 1.2F * vein + 0.12F * clouds(2.0F * uv)), .roughness = 0.24F + 0.3F * vein};
}

Texel paving(vec2 uv) {
    constexpr vec3 kCream{0.72F, 0.69F, 0.62F};
    constexpr vec3 kGrey{0.4F, 0.42F, 0.44F};
    constexpr vec3 kRed{0.4F, 0.15F, 0.11F};
    constexpr vec3 kBlack{0.07F, 0.09F, 0.09F};
    constexpr vec3 kOchre{0.66F, 0.48F, 0.22F};
    constexpr float kPanel = 0.42F;
    constexpr float kRing = 0.235F;

    // The design has the symmetry of a square, so one eighth of it is enough.
    const vec2 quadrant = glm::abs(uv - 0.5F);
    const vec2 p(glm::max(quadrant.x, quadrant.y), glm::min(quadrant.x, quadrant.y));
    const vec2 diagonal = vec2(p.x + p.y, p.x - p.y) / std::numbers::sqrt2_v<float>;
    const float radius = glm::length(p);
    const auto starPoint = [](vec2 q, float extent) { return q.y - 0.3F * (extent - q.x); };

    vec3 color = kCream;
    float toJoint = 0.5F - p.x;
    float slab = 0;
    const auto inlay = [&](float distance, vec3 stone) {
        if (distance < kTexelSoftness) {
            color = glm::mix(color, stone, coverage(distance));
            toJoint = std::abs(distance);
            slab += 0.37F; // Each slab is cut from another part of the block.
        }
    };
    inlay(1 - p.x - p.y - 0.06F, kRed);
    inlay(p.x - kPanel - 0.02F, kBlack);
    inlay(p.x - kPanel, kGrey);
    inlay(glm::distance(p, vec2(0.31F)) - 0.06F, kCream);
    inlay(glm::distance(p, vec2(0.31F)) - 0.045F, kBlack);
    inlay(diagonal.x - kPanel / std::numbers::sqrt2_v<float>, kCream);
    inlay(radius - kRing - 0.03F, kRed);
    inlay(radius - kRing, kCream);
    inlay(starPoint(diagonal, 0.8F * kRing), kOchre);
    inlay(starPoint(p, kRing), kBlack);
    inlay(radius - 0.03F, kOchre);

    const float joint = coverage(toJoint - 0.0002F);
    const float brightness = veining(2.0F * uv + slab);
    return {.color = color * brightness * (1 - 0.4F * joint),
            .roughness = 0.45F - 0.24F * brightness + 0.3F * joint,
            .height = -0.0005F * joint};
}

Texel brocade(vec2 uv, vec3 dye) {
    constexpr float kThreads = 128;
    constexpr float kBorderCentre = 0.085F;
    constexpr float kBorderHalfWidth = 0.055F;
    constexpr float kSoftness = 0.002F;
    const float weave = zigzag(kThreads * uv.x + 0.25F) + zigzag(kThreads * uv.y + 0.25F);

    const float acrossBorder = std::abs(zigzag(uv.x) - kBorderCentre);
    const float stripes = std::abs(acrossBorder - kBorderHalfWidth) - 0.009F;
    const float lozenges = acrossBorder + zigzag(10 * uv.y) / 10 - 0.038F;

    // Flowers of four petals, each in a mesh of an ogee net.
    const vec2 repeat(zigzag(3.6F * (uv.x - 0.5F)), zigzag(3 * uv.y));
    const float net = std::abs(repeat.x - 0.25F - 0.25F * std::cos(kTurn * repeat.y)) - 0.025F;
    const vec2 flower = repeat.x + repeat.y < 0.5F ? repeat : 0.5F - repeat;
    const float petals = glm::min(glm::distance(flower, vec2(0.1F, 0)), glm::distance(flower, vec2(0, 0.1F))) - 0.06F;
    const float field = coverage(kBorderCentre + kBorderHalfWidth - zigzag(uv.x));
    const float satin = field * coverage(net / 4, kSoftness);

    const float gilt =
        glm::max(coverage(glm::min(stripes, lozenges), kSoftness), field * coverage(petals / 4, kSoftness));
    return {.color = glm::mix(dye * (1 + 0.7F * satin), 0.85F * kGoldColor, gilt) * (0.85F + 0.25F * weave),
            .roughness = glm::mix(0.8F - 0.3F * satin, 0.5F, gilt),
            .metallic = 0.6F * gilt,
            .height = 0.001F * (weave + gilt + satin)};
}

Texel fringe(vec2 uv) {
    constexpr float kCords = 32;
    const float acrossCord = zigzag(kCords * uv.x + 0.5F);
    const float twist = zigzag(kCords * uv.x + 2 * kCords * uv.y);
    return {.color = kGoldColor * (0.65F + 0.4F * twist),
            .alpha = coverage(acrossCord - 0.3F, 0.06F),
            .roughness = 0.5F,
            .metallic = 0.6F,
            .height = 0.003F * twist - 0.04F * acrossCord * acrossCord};
}

Texel sprig(vec2 uv) {
    constexpr int kPairs = 4;
    constexpr float kLeafLength = 0.4F;
    constexpr float kLeafHalfWidth = 0.062F;
    constexpr vec3 kOld{0.07F, 0.2F, 0.06F};
    constexpr vec3 kYoung{0.22F, 0.4F, 0.1F};

    const vec2 p(std::abs(uv.x - 0.5F), 1 - uv.y);
    const float stem = glm::max(p.x - 0.007F, std::abs(p.y - 0.32F) - 0.3F);
    // The gaps are green too, so that filtering leaves no halo.
    Texel texel{.color = kOld, .alpha = coverage(stem), .roughness = 0.45F};
    for (int pair = 0; pair < kPairs; ++pair) {
        const float youth = float(pair) / (kPairs - 1);
        const vec2 axis = glm::normalize(vec2(1.5F * std::sqrt(1 - youth), 1));
        const vec2 fromStalk = p - vec2(0, 0.08F + 0.48F * youth);
        const float along = glm::dot(fromStalk, axis) / kLeafLength;
        const float across = std::abs(fromStalk.x * axis.y - fromStalk.y * axis.x);
        const float leaf = coverage(across - 4 * kLeafHalfWidth * along * (1 - along), 0.003F);
        if (leaf > 0) {
            texel.color = glm::mix(kOld, kYoung, 0.6F * youth + 0.4F * along + 0.4F * coverage(across - 0.003F));
            texel.alpha = glm::max(texel.alpha, leaf);
            texel.height = 0.2F * across * leaf;
        }
    }
    return texel;
}

} // namespace myriad::atrium

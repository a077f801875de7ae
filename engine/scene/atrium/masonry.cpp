#include <myriad/scene/atrium/parts.h>

#include <myriad/scene/atrium/shapes.h>

namespace myriad::atrium {
namespace {

constexpr float kPlinthHeight = 0.16F;
constexpr float kAbacusHeight = 0.16F;
constexpr float kTaper = 0.84F;

/// The slabs under and over a column or a pilaster.
Model plinthAndAbacus(const Storey& storey) {
    const Profile abacus{{-kWallFace, 0},        {0.04F, 0},
                         {0.04F, 0.06F},         {0.11F, 0.1F},
                         {0.11F, kAbacusHeight}, {-kWallFace, kAbacusHeight}};
    Model model;
    model.add(Finish::WhiteMarble, box({0.82F, kPlinthHeight, 0.82F}));
    model.add(Finish::WhiteMarble, frame(abacus, vec2(kWallFace)), at(kY * (storey.columnHeight - kAbacusHeight)));
    return model;
}

Mesh shaft(float radius, float height, bool fluted) {
    constexpr int kFlutes = 16;
    constexpr float kFluteDepth = 0.085F;
    return sheet({fluted ? 4 * kFlutes : 20, 3}, [=](vec2 t) {
        const float angle = kTurn * glm::fract(t.x);
        const float hollow = fluted ? kFluteDepth * std::abs(std::sin(angle * kFlutes / 2)) : 0;
        const float r = radius * glm::mix(1.0F, kTaper, t.y * t.y) * (1 - hollow);
        return SheetPoint{{r * std::sin(angle), t.y * height, r * std::cos(angle)}, t * vec2(kTurn * radius, -height)};
    });
}

/// A bell in two rings of curling leaves, for a shaft of radius 1.
Model capital(float height) {
    constexpr int kLeaves = 8;
    const auto leaf = [](float rise, float extent) {
        const Profile spine{{kTaper + 0.06F, 0},
                            {kTaper + 0.3F * extent, 0.7F * rise},
                            {kTaper + 0.7F * extent, rise},
                            {kTaper + extent, 0.8F * rise}};
        return sheet({2, 3}, [&](vec2 t) {
            const vec2 point = spine[std::lround(3 * glm::clamp(t.y, 0.0F, 1.0F))];
            const float across = (t.x - 0.5F) * (0.75F - 0.5F * t.y * t.y);
            return SheetPoint{{across, point.y, point.x - 0.35F * std::abs(across)}, t};
        });
    };
    Model model;
    model.add(Finish::Gold,
              lathe({{0.6F, 0}, {1, 0}, {1, 0.14F}, {0.8F, 0.14F}, {0.85F, 0.7F * height}, {1.15F, height}}, 16));
    const Mesh lowLeaf = leaf(0.55F * height, 0.5F);
    const Mesh highLeaf = leaf(0.97F * height, 0.68F);
    for (int i = 0; i < 2 * kLeaves; ++i)
        model.add(Finish::Gold, i % 2 ? lowLeaf : highLeaf, makeRotation(180.0F * float(i) / kLeaves));
    return model;
}

/// Returns transforms about `spacing` apart along the four sides of the court, `inset` in from the grid lines.
std::vector<mat4> computeCourtTransforms(float spacing, float inset) {
    std::vector<mat4> transforms;
    for (int side = 0; side < 4; ++side) {
        const vec2 half = vec2(kCourtHalfSize[side % 2], kCourtHalfSize[1 - side % 2]) - inset;
        const int count = static_cast<int>(std::lround(2 * half.x / spacing));
        for (int i = 0; i < count; ++i) {
            const float along = half.x * float(2 * i + 1 - count) / float(count);
            transforms.push_back(makeRotation(90 * float(side)) * at({along, 0, -half.y}));
        }
    }
    return transforms;
}

} // namespace

Model column(const Storey& storey) {
    // These are in radii of the shaft.
    constexpr float kBaseHeight = 0.8F;
    constexpr float kCapitalHeight = 2;
    const Profile base{{1.3F, 0},     {1.42F, 0.12F}, {1.42F, 0.24F}, {1.3F, 0.36F},
                       {1.12F, 0.4F}, {1.22F, 0.56F}, {1.18F, 0.72F}, {0.85F, kBaseHeight + 0.03F}};

    const float radius = storey.columnRadius;
    const float foot = kPlinthHeight + 0.9F * kBaseHeight * radius;
    const float neck = storey.columnHeight - kAbacusHeight - kCapitalHeight * radius;
    Model model = plinthAndAbacus(storey);
    model.add(Finish::WhiteMarble, lathe(scaleProfile(base, radius), 16), at(kY * kPlinthHeight));
    model.add(storey.fluted ? Finish::WhiteMarble : Finish::RedMarble, shaft(radius, neck - foot, storey.fluted),
              at(kY * foot));
    model.add(capital(kCapitalHeight), at(kY * neck) * makeScale(radius));
    return model;
}

Model pilaster(const Storey& storey) {
    Model model = plinthAndAbacus(storey);
    model.add(Finish::Ashlar, frame({{0, kPlinthHeight}, {0, storey.columnHeight - kAbacusHeight}}, vec2(kWallFace)));
    return model;
}

Model arch(Dressing dressing) {
    const bool moulded = dressing == Dressing::Moulded;
    const int segments = moulded ? 24 : 14;
    // The front half of the ring's section: how far from the opening, and how far before the wall.
    const Profile front = moulded ? Profile{{kWallFace, 0}, {kWallFace, 0.09F}, {0.23F, 0.09F}, {0.23F, 0.05F},
                                            {0.11F, 0.05F}, {0.11F, 0.02F},     {0, 0.02F}}
                                  : Profile{{kWallFace, 0}, {kWallFace, 0.04F}, {0, 0.04F}};
    Profile section(2 * front.size());
    for (size_t i = 0; i < front.size(); ++i) {
        section[i] = front[i] + vec2(kArchRadius, kWallFace);
        section[section.size() - 1 - i] = section[i] * vec2(1, -1);
    }
    const Mesh spandrels = sheet({segments, 1}, [](vec2 t) {
        const float angle = kTurn / 2 * glm::clamp(t.x, 0.0F, 1.0F);
        const vec2 onRing = kBay / 2 * vec2(-std::cos(angle), std::sin(angle));
        return SheetPoint{{onRing.x, glm::mix(onRing.y, kArcadeHeight, t.y), kWallFace}, {}};
    });

    Model model;
    model.add(Finish::WhiteMarble, lathe(section, segments, 0.5F), makeRotation(90, kZ) * makeRotation(90, kX));
    model.add(Finish::Ashlar, spandrels);
    model.add(Finish::Ashlar, spandrels, makeRotation(180));
    if (moulded) {
        constexpr float kKeystoneDrop = 0.06F;
        const float height = kArcadeHeight - kArchRadius + kKeystoneDrop;
        model.add(Finish::WhiteMarble, frame({{-0.09F, 0}, {0, 0}, {0.06F, height}}, {0.09F, kWallFace + 0.11F}),
                  at(kY * (kArcadeHeight - height)));
    }
    return model;
}

Model medallion() {
    Model model;
    model.add(Finish::Gold, lathe({{0.33F, 0}, {0.29F, 0.06F}, {0.24F, 0.02F}}, 16), makeRotation(90, kX));
    model.add(Finish::GreenMarble, lathe({{0.24F, 0.02F}, {0, 0.07F}}, 16), makeRotation(90, kX));
    return model;
}

Model wallPanel(float height) {
    constexpr float kHalfWidth = 0.7F;
    constexpr float kRelief = 0.03F;
    const vec2 halfSize(kHalfWidth, height / 2);
    const mat4 upright = at(kY * halfSize.y) * makeRotation(90, kX);
    Model model;
    model.add(Finish::WhiteMarble, frame({{0.16F, 0}, {0.16F, 0.1F}, {0.07F, 0.1F}, {0, kRelief}}, halfSize), upright);
    model.add(Finish::RedMarble, rectangle(2.0F * halfSize), at(kZ * kRelief));
    return model;
}

Model coffer() {
    constexpr float kDepth = 0.3F;
    const Profile steps{{0, 0}, {0.55F, 0}, {0.55F, kDepth / 2}, {0.75F, kDepth / 2}, {0.75F, kDepth}};
    Model model;
    model.add(Finish::WhiteMarble, frame(inward(steps), vec2(kBay / 2)));
    model.add(Finish::GreenMarble, frame(inward({steps.back(), {kBay / 2, kDepth}}), vec2(kBay / 2)));
    model.add(Finish::Gold, lathe({{0, -0.16F}, {0.1F, -0.07F}, {0.35F, 0}}, 8), at(kY * kDepth));
    return model;
}

Model entablature() {
    constexpr float kFrieze = kWallFace + 0.04F;
    constexpr float kFriezeBottom = 0.2F;
    constexpr float kFriezeTop = 0.48F;
    constexpr float kBed = 0.41F;
    constexpr float kSoffit = 0.68F;
    constexpr vec3 kDentil{0.16F, 0.14F, 0.3F};
    constexpr float kDentilSpacing = 0.4F;
    const Profile architrave{
        {0, 0}, {0.37F, 0}, {0.37F, 0.12F}, {0.43F, 0.12F}, {0.43F, kFriezeBottom}, {kFrieze, kFriezeBottom}};
    const Profile bedMould{{kFrieze, kFriezeTop}, {kBed, kFriezeTop}, {kBed, kSoffit}, {0.6F, kSoffit}};
    const Profile cornice{
        bedMould.back(),        {0.6F, 0.76F}, {0.66F, 0.79F}, {0.69F, 0.85F}, {0.69F, kEntablatureHeight},
        {0, kEntablatureHeight}};

    Model model;
    for (const Profile& moulding : {architrave, bedMould, cornice})
        model.add(Finish::WhiteMarble, frame(inward(moulding), kCourtHalfSize));
    model.add(Finish::RedMarble, frame(inward({architrave.back(), bedMould.front()}), kCourtHalfSize));
    const Mesh dentil = box(kDentil);
    for (const mat4& transform : computeCourtTransforms(kDentilSpacing, kBed))
        model.add(Finish::WhiteMarble, dentil, transform * at(kY * (kSoffit - kDentil.y)));
    return model;
}

Model balustrade() {
    constexpr int kBalustersPerBay = 8;
    constexpr float kSpacing = 0.33F;
    constexpr float kFoot = 0.12F;
    constexpr float kRail = 0.88F;
    constexpr float kTop = 1;
    const Profile baluster{{0.09F, kFoot}, {0.045F, 0.2F}, {0.095F, 0.3F},
                           {0.09F, 0.42F}, {0.04F, 0.7F},  {0.075F, kRail}};

    Model model;
    model.add(Finish::WhiteMarble, frame({{0.13F, 0}, {0.13F, kFoot}, {-0.13F, kFoot}, {-0.13F, 0}}, kCourtHalfSize));
    model.add(Finish::WhiteMarble,
              frame({{-0.14F, kRail}, {0.14F, kRail}, {0.14F, kTop}, {-0.14F, kTop}, {-0.14F, kRail}}, kCourtHalfSize));
    const Mesh post = lathe(baluster, 8);
    for (const mat4& bay : computeCourtTransforms(kBay, 0))
        for (int i = 0; i < kBalustersPerBay; ++i)
            model.add(Finish::WhiteMarble, post, bay * at(kX * kSpacing * float(2 * i + 1 - kBalustersPerBay) / 2.0F));
    return model;
}

} // namespace myriad::atrium

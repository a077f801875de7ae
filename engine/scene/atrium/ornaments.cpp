#include <myriad/scene/atrium/parts.h>

#include <myriad/scene/atrium/noise.h>
#include <myriad/scene/atrium/shapes.h>

namespace myriad::atrium {
namespace {

/// A flat band about +Y.
Mesh ring(float radius, float breadth, float height) {
    const float inner = radius - breadth;
    const float y = height / 2;
    return lathe({{inner, -y}, {radius, -y}, {radius, y}, {inner, y}, {inner, -y}}, 48);
}

/// A model of the heavens, centred on the origin, with a radius of 1.
Model armillary() {
    constexpr float kAxialTilt = 23.4F;
    constexpr float kSky = 0.88F;
    const mat4 upright = makeRotation(90, kX);
    const mat4 polar = makeRotation(-32, kZ);

    Model model;
    model.add(Finish::Bronze, ring(1.1F, 0.14F, 0.05F));
    model.add(Finish::Gold, ring(1, 0.09F, 0.05F), upright);
    model.add(Finish::Gold, ring(kSky, 0.04F, 0.05F), polar * makeRotation(40) * upright);
    model.add(Finish::Gold, ring(kSky, 0.04F, 0.05F), polar * makeRotation(130) * upright);
    for (const float latitude : {-66.6F, -kAxialTilt, 0.0F, kAxialTilt, 66.6F}) {
        const float angle = glm::radians(latitude);
        model.add(Finish::Gold, ring(kSky * std::cos(angle) + 0.01F, 0.03F, 0.035F),
                  polar * at(kY * kSky * std::sin(angle)));
    }
    model.add(Finish::Gold, ring(kSky + 0.03F, 0.015F, 0.17F), polar * makeRotation(kAxialTilt, kX));
    model.add(Finish::Bronze, lathe({{0, -1.2F}, {0.018F, -1.15F}, {0.018F, 1.12F}, {0.06F, 1.12F}, {0, 1.35F}}, 8),
              polar);
    model.add(Finish::Gold, sphere(0.26F, 24));
    return model;
}

/// A card of leaves that grows from `root` along `direction`, rolled about that at random.
void addSprig(Model& model, vec3 root, vec3 direction, int seed) {
    static const Mesh card = rectangle(vec2(kSprigSize));
    const vec3 up = glm::normalize(direction);
    const vec3 right = glm::normalize(glm::cross(up, jitter(seed, -1)));
    model.add(Finish::Leaves, card,
              at(root) * mat4(mat3(right, up, glm::cross(right, up))) * makeScale(0.7F + 0.3F * hashToUnit(seed, -9)));
}

} // namespace

Model fountain() {
    constexpr float kPoolRadius = 1.9F;
    constexpr float kWaterLevel = 0.48F;
    constexpr float kPedestalHeight = 2.2F;
    constexpr float kArmillaryRadius = 1.55F;
    const Profile basin{{2.6F, 0},
                        {2.6F, 0.14F},
                        {2.2F, 0.14F},
                        {2.2F, 0.22F},
                        {2.08F, 0.22F},
                        {2.1F, 0.38F},
                        {2.18F, 0.52F},
                        {2.26F, 0.52F},
                        {2.26F, 0.63F},
                        {kPoolRadius, 0.63F},
                        {kPoolRadius, kWaterLevel}};
    const Profile stem{{0.6F, kWaterLevel}, {0.6F, 0.72F},  {0.42F, 0.74F},
                       {0.28F, 0.88F},      {0.26F, 1.05F}, {0.36F, 1.18F}};
    const Profile bowl{{0.3F, 1.17F},  {0.7F, 1.24F},  {0.98F, 1.38F}, {1.08F, 1.52F},
                       {1.16F, 1.52F}, {1.16F, 1.58F}, {1, 1.58F},     {0.3F, 1.5F}};
    const Profile stand{{0.42F, 1.5F},
                        {0.36F, 1.66F},
                        {0.16F, 1.78F},
                        {0.11F, 1.95F},
                        {0.2F, 2.08F},
                        {0.2F, 2.16F},
                        {0, kPedestalHeight + 0.06F}};

    Model model;
    model.add(Finish::WhiteMarble, lathe(basin, 48));
    model.add(Finish::Water, lathe({{kPoolRadius, kWaterLevel}, {0, kWaterLevel}}, 48));
    model.add(Finish::WhiteMarble, lathe(stem, 24));
    model.add(Finish::WhiteMarble, lathe(bowl, 32));
    model.add(Finish::Gold, lathe(stand, 16));
    model.add(armillary(),
              at(kY * (kPedestalHeight + kArmillaryRadius)) * makeRotation(15) * makeScale(kArmillaryRadius));
    return model;
}

Model laurelInUrn() {
    constexpr int kSprigs = 220;
    constexpr float kPedestalHeight = 0.45F;
    constexpr vec3 kCrown{0, 2.05F, 0};
    const Profile pedestal{{0.05F, 0},
                           {0.05F, 0.1F},
                           {0, 0.1F},
                           {0, 0.37F},
                           {0.05F, 0.37F},
                           {0.05F, kPedestalHeight},
                           {-0.27F, kPedestalHeight}};
    const Profile urn{{0.21F, 0},
                      {0.2F, 0.04F},
                      {0.09F, 0.09F},
                      {0.08F, 0.16F},
                      {0.22F, 0.22F},
                      {0.31F, 0.32F},
                      {0.32F, 0.42F},
                      {0.28F, 0.52F},
                      {0.29F, 0.64F},
                      {0.39F, 0.75F},
                      {0.3F, 0.76F},
                      {0.03F, 0.68F},
                      {0.02F, kCrown.y - kPedestalHeight}};

    Model model;
    model.add(Finish::WhiteMarble, frame(pedestal, vec2(0.27F)));
    model.add(Finish::Bronze, lathe(urn, 20), at(kY * kPedestalHeight));
    for (int i = 0; i < kSprigs; ++i) {
        const vec3 outwards = glm::normalize(jitter(i, 0));
        addSprig(model, kCrown + 0.25F * hashToUnit(i, 9) * outwards, outwards + 0.4F * jitter(i, 1), i);
    }
    return model;
}

Model garland(float span, int seed) {
    constexpr int kSwagSprigs = 80;
    constexpr int kTrailSprigs = 16;
    constexpr float kSag = 0.5F;
    Model model;
    for (int i = 0; i < kSwagSprigs; ++i) {
        const float t = 2 * float(i) / kSwagSprigs - 1;
        const vec3 downhill = -glm::sign(t) * glm::normalize(vec3(span / 2, 2 * kSag * t, 0));
        addSprig(model, {(t + 1) * span / 2, kSag * (t * t - 1), 0}, downhill + 0.6F * jitter(i, seed), i + seed);
    }
    const float trailLength = 0.5F + 0.4F * hashToUnit(seed, 0);
    for (int i = 0; i < kTrailSprigs; ++i)
        addSprig(model, {0, -trailLength * float(i) / kTrailSprigs, 0}, 0.6F * jitter(i, -seed) - kY, i - seed);
    return model;
}

} // namespace myriad::atrium

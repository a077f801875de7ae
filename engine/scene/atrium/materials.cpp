#include <myriad/scene/atrium/materials.h>

#include <myriad/core/byte_codec.h>
#include <myriad/scene/atrium/patterns.h>
#include <myriad/scene/atrium/plan.h>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <functional>

namespace myriad::atrium {
namespace {

/// The metres that one repeat of a texture covers.
float getTileSize(Finish finish) {
    switch (finish) {
    case Finish::Ashlar: return 4;
    case Finish::Paving: return kBay;
    case Finish::RedCloth:
    case Finish::BlueCloth:
    case Finish::GreenCloth:
    case Finish::Fringe: return kClothWidth;
    case Finish::Leaves: return kSprigSize;
    default: return 2;
    }
}

uint8_t toByte(float value) {
    return static_cast<uint8_t>(std::clamp(static_cast<int>(value * 256), 0, 255));
}

ByteImage computeNormalMap(const BasicImage<float>& heights, float texelSize) {
    const uint32_t side = heights.size.x;
    const auto heightAt = [&](uint32_t x, uint32_t y) { return heights.at(x & (side - 1), y & (side - 1)); };
    ByteImage normals(heights.size);
    tbb::parallel_for(0U, side, [&](uint32_t y) {
        for (uint32_t x = 0; x < side; ++x) {
            // Green points up the image, against y.
            const vec3 normal(heightAt(x - 1, y) - heightAt(x + 1, y), heightAt(x, y + 1) - heightAt(x, y - 1),
                              2 * texelSize);
            const vec3 encoded = glm::normalize(normal) * 0.5F + 0.5F;
            normals.at(x, y) = {toByte(encoded.x), toByte(encoded.y), toByte(encoded.z), 255};
        }
    });
    return normals;
}

/// Adds the three maps of a pattern to the scene, and returns a material that uses them. `side` is a power of two.
Material bake(Scene& scene, Finish finish, uint32_t side, const std::function<Texel(vec2)>& pattern) {
    const ByteCodec& srgb = ByteCodec::of(Encoding::Srgb);
    ByteImage colors{uvec2(side)};
    ByteImage metallicRoughness{uvec2(side)};
    BasicImage<float> heights{uvec2(side)};
    tbb::parallel_for(0U, side, [&](uint32_t y) {
        for (uint32_t x = 0; x < side; ++x) {
            const auto [color, alpha, roughness, metallic, height] = pattern((vec2(x, y) + 0.5F) / float(side));
            colors.at(x, y) = {srgb.encode(color), toByte(alpha)};
            metallicRoughness.at(x, y) = {255, toByte(roughness), toByte(metallic), 255};
            heights.at(x, y) = height;
        }
    });
    const auto add = [&](ByteImage image) {
        scene.images.push_back(std::move(image));
        return Map{.image = static_cast<uint32_t>(scene.images.size() - 1)};
    };
    return {.metallic = 1,
            .baseColorMap = add(std::move(colors)),
            .metallicRoughnessMap = add(std::move(metallicRoughness)),
            .normalMap = add(computeNormalMap(heights, getTileSize(finish) / float(side)))};
}

} // namespace

void addMaterials(Scene& scene) {
    scene.materials.resize(kFinishCount);
    const auto material = [&](Finish finish) -> Material& { return scene.materials[static_cast<size_t>(finish)]; };

    material(Finish::Ashlar) = bake(scene, Finish::Ashlar, 1024, ashlar);
    material(Finish::Paving) = bake(scene, Finish::Paving, 1024, paving);

    material(Finish::WhiteMarble) = bake(scene, Finish::WhiteMarble, 512, whiteMarble);
    material(Finish::RedMarble) = material(Finish::GreenMarble) = bake(scene, Finish::RedMarble, 512, darkMarble);
    material(Finish::RedMarble).baseColor = {1, 0.42F, 0.3F, 1};
    material(Finish::GreenMarble).baseColor = {0.3F, 0.55F, 0.48F, 1};

    // Worn metal keeps a little diffuse colour. Pure metal would be black wherever it mirrors no light.
    material(Finish::Gold) = {
        .baseColor = vec4(kGoldColor, 1), .metallic = 0.7F, .roughness = 0.38F, .doubleSided = true};
    material(Finish::Bronze) = {.baseColor = {0.7F, 0.42F, 0.22F, 1}, .metallic = 0.75F, .roughness = 0.35F};
    material(Finish::Water) = {.baseColor = {0.02F, 0.09F, 0.12F, 1}, .roughness = 0.12F};

    const auto weave = [&](Finish finish, vec3 dye) {
        material(finish) = bake(scene, finish, 512, [=](vec2 uv) { return brocade(uv, dye); });
        material(finish).doubleSided = true;
    };
    weave(Finish::RedCloth, {0.42F, 0.025F, 0.035F});
    weave(Finish::BlueCloth, {0.035F, 0.09F, 0.4F});
    weave(Finish::GreenCloth, {0.025F, 0.24F, 0.11F});

    const auto cutOut = [&](Finish finish, Texel (*pattern)(vec2)) {
        material(finish) = bake(scene, finish, 512, pattern);
        material(finish).doubleSided = true;
        material(finish).alphaCutoff = 0.4F;
    };
    cutOut(Finish::Fringe, fringe);
    cutOut(Finish::Leaves, sprig);
}

void fitTexture(Mesh& mesh, Finish finish) {
    for (Vertex& vertex : mesh.vertices) {
        if (finish == Finish::Ashlar || finish == Finish::Paving) {
            const vec3 p = vertex.position;
            const vec3 n = vertex.normal;
            const bool level = std::abs(n.y) > 0.5F;
            vertex.uv = level ? vec2(p.x, p.z) + kBuildingHalfSize : vec2(p.x * n.z - p.z * n.x, -p.y);
        }
        vertex.uv /= getTileSize(finish);
    }
}

} // namespace myriad::atrium

#include <myriad/voxel/surface_colors.h>

#include <myriad/core/byte_codec.h>
#include <myriad/core/mips.h>

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <set>

namespace myriad {
namespace {

const ByteCodec& kSrgb = ByteCodec::of(Encoding::Srgb);

uint32_t computeTexelIndex(float coordinate, Map::Wrap wrap, uint32_t size) {
    if (wrap == Map::Wrap::Repeat)
        coordinate = glm::fract(coordinate);
    else if (wrap == Map::Wrap::Mirror)
        coordinate = 1 - std::abs(2 * glm::fract(coordinate / 2) - 1);
    return coordinate > 0
               ? std::min(static_cast<uint32_t>(std::min(coordinate, 1.0F) * static_cast<float>(size)), size - 1)
               : 0;
}

} // namespace

SurfaceColors::SurfaceColors(const Scene& scene, Need need) : scene_(scene), mips_(scene.images.size()) {
    std::set<uint32_t> images;
    for (const Material& material : scene.materials)
        for (const std::optional<Map>& map : {material.baseColorMap, material.emissiveMap})
            if (map && (need == Need::Colors || material.hasHoles()))
                images.insert(map->image);
    tbb::parallel_for_each(images,
                           [&](uint32_t image) { mips_.at(image) = makeMips(scene.images[image], Encoding::Srgb); });
}

SurfaceColors::Triangle SurfaceColors::triangle(const Mesh& mesh, size_t first, double faces) const {
    Triangle triangle;
    const Material& material = scene_.materials.at(mesh.material);
    triangle.material_ = &material;
    for (int i = 0; i < 3; ++i)
        triangle.colors_[i] =
            material.baseColor * (mesh.colors.empty() ? vec4(1) : mesh.colors[mesh.indices[first + i]]);
    triangle.base_ = lookUp(material.baseColorMap, mesh, first, faces);
    triangle.emissive_ = lookUp(material.emissiveMap, mesh, first, faces);
    return triangle;
}

SurfaceColors::Triangle::Lookup SurfaceColors::lookUp(const std::optional<Map>& map, const Mesh& mesh, size_t first,
                                                      double faces) const {
    if (!map)
        return {};
    glm::mat3x2 uvs;
    for (int i = 0; i < 3; ++i) {
        const uint32_t vertex = mesh.indices[first + i];
        uvs[i] = map->transform * vec3(map->uvSet == 0 ? mesh.vertices[vertex].uv : mesh.secondUvs.at(vertex), 1);
    }
    const ByteImage& image = scene_.images[map->image];
    const std::vector<ByteImage>& mips = mips_[map->image];
    const double texels = std::abs(glm::determinant(glm::mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]))) / 2 *
                          static_cast<double>(image.pixels.size());
    const double level = std::min(std::round(std::log2(texels / faces) / 2), static_cast<double>(mips.size()));
    return {&*map, level >= 1 ? &mips[static_cast<size_t>(level) - 1] : &image, uvs};
}

vec4 SurfaceColors::Triangle::Lookup::at(const vec3& weights) const {
    if (!map)
        return vec4(1);
    const vec2 uv = uvs * weights;
    const glm::u8vec4 texel = image->at(computeTexelIndex(uv.x, map->wrapU, image->size.x),
                                        computeTexelIndex(uv.y, map->wrapV, image->size.y));
    return {kSrgb.decode(texel), static_cast<float>(texel.a) / 255};
}

std::optional<VoxelMaterial> SurfaceColors::Triangle::at(vec2 weights) const {
    // A voxel's center may project outside the triangle, onto unrelated texels, so clamp the barycentrics.
    vec3 barycentrics = glm::max(vec3(1 - weights.x - weights.y, weights), 0.0F);
    barycentrics /= barycentrics.x + barycentrics.y + barycentrics.z;
    const vec4 color = colors_ * barycentrics * base_.at(barycentrics);
    if (color.a < (material_->blended ? 0.5F : material_->alphaCutoff))
        return std::nullopt;

    constexpr float kMinEmissionStrength = 0.01F;
    const vec3 emission = material_->emissive * vec3(emissive_.at(barycentrics));
    if (const float strength = getMaxComponent(emission); strength > kMinEmissionStrength)
        return VoxelMaterial{kSrgb.encode(emission / strength), strength};
    return VoxelMaterial{kSrgb.encode(color)};
}

} // namespace myriad

#pragma once

#include <myriad/scene/scene.h>
#include <myriad/voxel/palette.h>

namespace myriad {

/// Samples the colors of a scene's triangles, filtered to about the size of a voxel.
class SurfaceColors {
public:
    enum class Need {
        Colors,
        Holes, ///< Only triangles with alpha-tested or blended materials will be queried.
    };

    explicit SurfaceColors(const Scene& scene, Need need = Need::Colors);

    class Triangle {
    public:
        /// `weights` are the barycentrics of the second and third vertex. Returns nullopt if the alpha test fails.
        std::optional<VoxelMaterial> at(vec2 weights) const;

    private:
        friend SurfaceColors;

        /// One mip level of a texture, and the UVs of the three vertices.
        struct Lookup {
            vec4 at(const vec3& weights) const;

            const Map* map = nullptr;
            const ByteImage* image = nullptr;
            glm::mat3x2 uvs;
        };

        const Material* material_ = nullptr;
        glm::mat3x4 colors_;
        Lookup base_, emissive_;
    };

    /// Returns the sampler for the triangle whose indices start at `first` and whose area is `faces` voxel faces.
    Triangle triangle(const Mesh& mesh, size_t first, double faces) const;

private:
    Triangle::Lookup lookUp(const std::optional<Map>& map, const Mesh& mesh, size_t first, double faces) const;

    const Scene& scene_;
    std::vector<std::vector<ByteImage>> mips_; ///< Per image; empty unless it is a color texture.
};

} // namespace myriad

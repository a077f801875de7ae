#pragma once

#include "support/files.h"
#include "support/rendering.h"

namespace myriad::test {

/// An orthographic image that is addressed by world-space positions.
struct OrthoImage {
    using Predicate = std::function<bool(const vec4&)>;

    Image image;
    Camera camera;

    vec4 at(const dvec3& point) const;
    vec4 at(double x, double y) const { return at({x, y, 0}); }
    /// The pixels of a square around a point of the plane z = 0.
    std::vector<vec4> getRegionPixels(const dvec2& centre, double side) const;
    /// Returns the fraction of those pixels that satisfy `passes`.
    double computeFraction(const dvec2& centre, double side, const Predicate& passes) const;
    /// Returns the covered area in square metres.
    double computeCoveredArea() const;

private:
    uvec2 projectToPixel(const dvec3& point) const;
};

bool isCovered(const vec4& pixel);
bool isRed(const vec4& pixel);
bool isGreen(const vec4& pixel);
bool isDark(const vec4& pixel);

/// Renders the sample models of the data directory.
class ModelTest : public RenderTest {
protected:
    void SetUp() override {
        SKIP_WITHOUT_DATA("gltf");
        SKIP_WITHOUT_DATA("meshes");
    }

    /// The model in a directory under gltf/. Where it has several files, the first by name.
    static const Scene& loadModel(const std::string& name);

    /// Looks at `centre` along `forward`. The image is `height` metres tall, and 128x128 unless the arguments say.
    OrthoImage renderOrtho(const Scene& scene, const dvec3& centre, double height, const std::string& arguments,
                           const dvec3& forward = {0, 0, -1});
};

/// The scene files under a directory, in order.
std::vector<std::filesystem::path> listSceneFiles(const std::filesystem::path& directory);

} // namespace myriad::test

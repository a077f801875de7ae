#include "model.h"

#include <myriad/core/file.h>
#include <myriad/scene/load.h>

#include <algorithm>

namespace myriad::test {

uvec2 OrthoImage::projectToPixel(const dvec3& point) const {
    const dvec3 right = glm::normalize(glm::cross(camera.forward, camera.up));
    const dvec3 offset = (point - camera.eye) * (image.size.y / camera.orthoHeight);
    const dvec2 pixel =
        dvec2(image.size) / 2.0 + dvec2(glm::dot(offset, right), glm::dot(offset, glm::cross(camera.forward, right)));
    if (glm::clamp(pixel, dvec2(0), dvec2(image.size) - 1e-6) != pixel)
        throw Error("{}, {}, {} is out of the image", point.x, point.y, point.z);
    return pixel;
}

vec4 OrthoImage::at(const dvec3& point) const {
    const uvec2 pixel = projectToPixel(point);
    return image.at(pixel.x, pixel.y);
}

std::vector<vec4> OrthoImage::getRegionPixels(const dvec2& centre, double side) const {
    const uvec2 a = projectToPixel({centre - side / 2, 0});
    const uvec2 b = projectToPixel({centre + side / 2, 0});
    std::vector<vec4> pixels;
    for (uint32_t y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y)
        for (uint32_t x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x)
            pixels.push_back(image.at(x, y));
    return pixels;
}

double OrthoImage::computeFraction(const dvec2& centre, double side, const Predicate& passes) const {
    const std::vector<vec4> pixels = getRegionPixels(centre, side);
    return static_cast<double>(std::ranges::count_if(pixels, passes)) / static_cast<double>(pixels.size());
}

double OrthoImage::computeCoveredArea() const {
    return static_cast<double>(std::ranges::count_if(image.pixels, isCovered)) *
           std::pow(camera.orthoHeight / image.size.y, 2);
}

bool isCovered(const vec4& pixel) {
    return pixel.a > 0;
}

bool isRed(const vec4& pixel) {
    return pixel.r > 0.1F + 2 * std::max(pixel.g, pixel.b);
}

bool isGreen(const vec4& pixel) {
    return pixel.g > 0.05F + 1.5F * std::max(pixel.r, pixel.b);
}

bool isDark(const vec4& pixel) {
    return getMaxComponent(vec3(pixel)) < 0.1F;
}

const Scene& ModelTest::loadModel(const std::string& name) {
    static std::map<std::string, Scene> scenes;
    if (!scenes.contains(name))
        scenes[name] = loadScene(listSceneFiles(getDataDirectory() / "gltf" / name).at(0));
    return scenes[name];
}

OrthoImage ModelTest::renderOrtho(const Scene& scene, const dvec3& centre, double height, const std::string& arguments,
                                  const dvec3& forward) {
    Camera camera{.eye = centre - 30.0 * forward, .orthoHeight = height};
    camera.lookAt(centre);
    const std::string view = fmt::format("--size 128x128 --ortho {} --eye={},{},{} --target={},{},{} ", height,
                                         camera.eye.x, camera.eye.y, camera.eye.z, centre.x, centre.y, centre.z);
    return {app::renderLinear(device, scene, parseOptions(view + arguments)), camera};
}

std::vector<std::filesystem::path> listSceneFiles(const std::filesystem::path& directory) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(directory))
        if (const std::string kind = getLowercaseExtension(path);
            kind == ".gltf" || kind == ".glb" || kind == ".obj" || kind == ".ply")
            files.push_back(path);
    std::ranges::sort(files);
    return files;
}

} // namespace myriad::test

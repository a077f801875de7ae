// What the samples that draw for themselves share: plain triangles in, and a picture out.
#pragma once

#include <myriad/core/image_file.h>
#include <myriad/scene/load.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/color_space.hpp>

inline constexpr glm::uvec2 kSize{480, 270};

struct PlainVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec4 material; ///< The colour, and the roughness.
};

/// Three vertices for each triangle, in the world.
inline std::vector<PlainVertex> trianglesOf(const myriad::Scene& scene) {
    std::vector<PlainVertex> vertices;
    for (const myriad::Instance& instance : scene.instances) {
        const myriad::Mesh& mesh = scene.meshes[instance.mesh];
        const myriad::Material& material = scene.materials[mesh.material];
        const glm::mat4 worldFromMesh = instance.worldFromMesh;
        const glm::mat3 forNormals = glm::transpose(glm::inverse(worldFromMesh));
        for (const uint32_t index : mesh.indices)
            vertices.push_back({worldFromMesh * glm::vec4(mesh.vertices[index].position, 1),
                                glm::normalize(forNormals * mesh.vertices[index].normal),
                                glm::vec4(glm::vec3(material.baseColor), material.roughness)});
    }
    return vertices;
}

inline glm::dmat4 viewFromWorld(const myriad::Camera& camera) {
    return glm::lookAt(camera.eye, camera.eye + camera.forward, camera.up);
}

/// Writes NAME.exr as it is, and NAME.png to look at.
inline void savePicture(const std::string& name, myriad::Image radiance) {
    myriad::writeImage(name + ".exr", radiance);
    for (glm::vec4& pixel : radiance.pixels)
        pixel = glm::convertLinearToSRGB(pixel);
    myriad::writeImage(name + ".png", radiance);
}

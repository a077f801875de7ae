// A window with an ImGui panel, a moving object, and a flashlight on the camera. Drag with the left button to orbit.
// An optional argument ends it after that many frames, and saves the last one.
#include <myriad/myriad.h>

#include <glm/ext/matrix_transform.hpp>

#include <chrono>

using namespace myriad;

namespace {

/// Returns a flat-shaded octahedron with a radius of 1.
Mesh createOctahedron(uint32_t material) {
    Mesh mesh{.material = material};
    for (int octant = 0; octant < 8; ++octant) {
        const vec3 signs = glm::mix(vec3(1), vec3(-1), glm::bvec3(octant & 1, octant & 2, octant & 4));
        for (int corner = 0; corner < 3; ++corner) {
            const int axis = signs.x * signs.y * signs.z > 0 ? corner : 2 - corner; // Counter-clockwise from outside.
            mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({.position = mat3(1)[axis] * signs, .normal = glm::normalize(signs)});
        }
    }
    return mesh;
}

} // namespace

int main(int argc, char** argv) {
    const int frameLimit = argc > 1 ? std::stoi(argv[1]) : -1;
    platform::Window window("Myriad sample", {960, 540}, true);
    rhi::Device device({.window = &window});
    Ui ui;
    UiPainter painter(device);

    RenderScene scene(device, loadScene(PLAZA));
    scene.setEnvironment({.radiance = {0.02, 0.03, 0.06}});
    GpuScene& gpuScene = scene.getGpuScene();
    gpuScene.setDirectionalLights({{.direction = {-1, -2, -1}, .illuminance = {0.3, 0.35, 0.5}}});
    Material paint{.baseColor = {0.9, 0.3, 0.1, 1}, .roughness = 0.4F};
    const uint32_t material = gpuScene.addMaterial(paint);
    const InstanceId object = gpuScene.addInstance(gpuScene.addMesh(createOctahedron(material)));
    Light flashlight{.intensity = vec3(150), .range = 40, .innerDegrees = 10, .outerDegrees = 20};
    const LightId flashlightId = scene.addLight(flashlight);

    RenderView view(scene, {.size = glm::max(window.pixels(), 1U)});
    Shot shot;
    double time = 0;
    double yaw = 0.4;
    auto previousTime = std::chrono::steady_clock::now();
    for (int frame = 0; frame != frameLimit; ++frame) {
        const platform::Input& input = window.poll();
        if (input.closes)
            break;
        if (window.pixels().y == 0) // The window is minimized.
            continue;
        const auto now = std::chrono::steady_clock::now();
        const double seconds = std::chrono::duration<double>(now - std::exchange(previousTime, now)).count();
        time += seconds;

        ui.beginFrame(input, window.pixels(), window.density(), seconds);
        ImGui::Begin("Scene", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
        if (ImGui::ColorEdit3("Color", &paint.baseColor.r))
            gpuScene.setMaterial(material, paint);
        ImGui::SliderFloat("Flashlight angle", &flashlight.outerDegrees, 10, 60);
        ImGui::Checkbox("Flashlight shadows", &flashlight.castsShadows);
        ImGui::SliderFloat("Exposure", &shot.exposureEv, -4, 4);
        ImGui::End();
        if (input.buttons[platform::kLeftButton] && !ImGui::GetIO().WantCaptureMouse)
            yaw -= input.motion.x / 200;

        const dvec3 position(3 * std::cos(time), 1.5, 3 * std::sin(time));
        gpuScene.setTransform(object, glm::rotate(glm::translate(dmat4(1), position), 2 * time, dvec3(0, 1, 0)));
        shot.camera.eye = {11 * std::sin(yaw), 4, 11 * std::cos(yaw)};
        shot.camera.lookAt({0, 1, 0});
        flashlight.position = shot.camera.eye - dvec3(0, 1, 0); // Below the eye, so that its shadows are visible.
        flashlight.direction = shot.camera.forward;
        scene.getLights().set(flashlightId, flashlight);

        view.resize(window.pixels());
        view.render(shot);
        ImGui::GetBackgroundDrawList()->AddImage(getTextureId(view.getDisplay()), {0, 0}, ImGui::GetIO().DisplaySize);
        const rhi::Texture& windowImage = painter.paint();
        if (frame + 1 == frameLimit)
            writeImage("window.png", device.read(windowImage));
        device.present(windowImage);
    }
}

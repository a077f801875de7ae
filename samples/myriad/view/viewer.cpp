// myriad view
#include "view/viewer.h"

#include "commands.h"
#include "diagnostics.h"
#include "outputs.h"
#include "setup/clips.h"
#include "setup/visibility.h"
#include "stats.h"
#include "view/command_text.h"
#include "view/panel.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>
#include <myriad/platform/signals.h>
#include <myriad/scene/framing.h>

namespace myriad::app {
namespace {

rhi::DeviceDesc attachWindow(rhi::DeviceDesc desc, platform::Surface& window) {
    desc.window = &window;
    return desc;
}

} // namespace

Viewer::Viewer(const Options& options)
    : window_("Myriad", options.size.value_or(uvec2(1280, 720)), !options.size), loader_(options),
      loadOptions_(options), windowRenderer_(attachWindow(options.device, window_)) {
    controls_.options = adaptToDevice(windowRenderer_.getDevice().info(), options);
    controls_.options.playsFirstClip = true;
    controls_.options.device = attachWindow(options.device, window_);
    controls_.options.device.api = windowRenderer_.getDevice().info().api;
    if (options.demo)
        controls_.renderScale = std::min(1.0F, static_cast<float>(controls_.options.imageSize().y) /
                                                   static_cast<float>(std::max(window_.pixels().y, 1U)));
}

void Viewer::run() {
    try {
        runEventLoop();
    } catch (const Error&) {
        saveVoxels();
        throw;
    }
    saveVoxels();
    requireDistinctOutputs(controls_.options); // The user may have dropped the file of --stats on the window.
    if (windowRenderer_.getView() && !controls_.options.stats.empty())
        writeFile(controls_.options.stats, toText(measureFrames(*windowRenderer_.getView(), 1)));
    windowRenderer_.getDevice().finish();
    requireNoValidationErrors(windowRenderer_.getDevice());
}

void Viewer::runEventLoop() {
    for (uint32_t frames = 0; frames != controls_.options.frames && !platform::wasInterrupted();) {
        // If edits cannot be saved, only a second quit request discards them.
        if (std::exchange(controls_.requests.quit, false) &&
            (std::exchange(warnedOfUnsavedEdits_, true) || saveVoxels()))
            return;
        if (!droppedFiles_.empty())
            openDroppedFile(std::exchange(droppedFiles_, {}).front());
        if (loader_ && loader_->isDone())
            finishLoading();
        if (source_ && !isMinimized())
            applyControls();

        const platform::Input input = beginFrame();
        if (windowRenderer_.getView() && !isMinimized()) {
            ImGui::GetBackgroundDrawList()->AddImage(getTextureId(windowRenderer_.getView()->view.getDisplay()), {0, 0},
                                                     ImGui::GetIO().DisplaySize);
            editVoxels(input);
            renderScene();
            diagnoseLighting();
            warnOfDroppedLights();
            // A dark frame is provisional: the next one uses different lighting and exposure.
            if (controls_.options.forcesDefaultEnvironment == windowRenderer_.getOptions().forcesDefaultEnvironment) {
                processRequests();
                ++frames;
            }
            drawPanels();
            handleInput(input);
        }
        if (loader_)
            drawProgress("Reading " + loadOptions_.scene.filename().string(), loader_->getProgress());
        endFrame();
    }
}

platform::Input Viewer::beginFrame() {
    platform::Input input = window_.poll();
    const auto now = std::chrono::steady_clock::now();
    deltaSeconds_ = std::chrono::duration<double>(now - std::exchange(lastFrame_, now)).count();
    controls_.requests.quit |= input.closes;
    droppedFiles_.insert(droppedFiles_.end(), input.dropped.begin(), input.dropped.end());
    ui_.beginFrame(window_.hasCursor() ? platform::Input{.cursor = vec2(-1)} : input, window_.pixels(),
                   window_.density(), deltaSeconds_);
    return input;
}

void Viewer::endFrame() {
    notification_.draw(deltaSeconds_);
    if (isMinimized())
        return ImGui::EndFrame();
    windowRenderer_.getDevice().present(windowRenderer_.getPainter().paint(), controls_.vsync);
    requireNoValidationErrors(windowRenderer_.getDevice());
}

void Viewer::handleInput(platform::Input input) {
    constexpr double kMaxTimeStep = 0.25; // Limits camera movement after a slow frame.
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse)
        input = {.keys = input.keys, .plainKeys = input.plainKeys, .presses = input.presses};
    if (io.WantTextInput)
        input = {};
    handleKeys(controls_, input, source_->scene);
    if (showsVoxels() && tools_->isActive()) {
        input.buttons.reset(platform::kLeftButton);
        input.keys.set(platform::kEscape);
    }
    const bool isMouseLook = window_.hasCursor();
    window_.captureCursor(controls_.rig.isFlyMode && !input.keys[platform::kEscape] &&
                          (isMouseLook || input.buttons[platform::kLeftButton]));
    if (controls_.rig.update(input, isMouseLook, std::min(deltaSeconds_, kMaxTimeStep),
                             std::max(window_.pixels().y, 1U))) {
        // The clip planes belong to the scene's camera, which the user has left.
        controls_.sceneCamera.reset();
        controls_.rig.camera.nearDistance = Camera().nearDistance;
        controls_.rig.camera.farDistance = Camera().farDistance;
    }
}

void Viewer::openDroppedFile(const std::filesystem::path& path) {
    if (isPanorama(path)) {
        controls_.options.environmentFile = path;
        controls_.options.environment = vec3(1);
        controls_.options.environmentPreset.reset();
        return;
    }
    if (!saveVoxels())
        return;
    loadOptions_ = {
        .scene = path, .allowedFolders = controls_.options.allowedFolders, .stats = controls_.options.stats};
    loader_.emplace(loadOptions_);
}

void Viewer::finishLoading() {
    std::unique_ptr<SceneSource> loaded;
    try {
        loaded = std::make_unique<SceneSource>(loader_->takeResult());
    } catch (const Error& error) {
        if (!source_)
            throw;
        notification_.showError(error.what());
    }
    loader_.reset();
    if (loaded && saveVoxels() && replaceScene(std::move(loaded)))
        resetViewForScene();
}

bool Viewer::replaceScene(std::unique_ptr<SceneSource> loaded) {
    Controls oldControls = controls_;
    Options& options = controls_.options;
    options.scene = loadOptions_.scene;
    options.sceneIndex = loadOptions_.sceneIndex;
    options.lightsFiles = loadOptions_.lightsFiles;
    options.view = loadOptions_.view;
    options.animation = loadOptions_.animation;
    options.forcesDefaultEnvironment = false;
    if (source_ && options.lights)
        options.lights = std::min(*options.lights, getMaxGeneratedLights(loaded->scene));
    if (source_ && loaded->isVox != source_->isVox)
        switchRenderer(options, loaded->isVox ? RendererKind::Voxel : RendererKind::Forward);
    options.initialRenderer.reset();
    windowRenderer_.clear();
    std::unique_ptr<SceneSource> oldSource = std::exchange(source_, std::move(loaded));
    std::unique_ptr<VoxelTools> oldTools = std::move(tools_);
    try {
        update(std::nullopt);
        return true;
    } catch (const Error& error) {
        if (!oldSource)
            throw;
        windowRenderer_.clear();
        tools_ = std::move(oldTools);
        source_ = std::move(oldSource);
        controls_ = std::move(oldControls);
        notification_.showError(error.what());
        return false;
    }
}

void Viewer::resetViewForScene() {
    const Options& options = controls_.options;
    controls_.rig = CameraRig(windowRenderer_.getScene().shot.camera, windowRenderer_.getScene().getMainBounds());
    diagnosedSetup_.reset();
    controls_.sceneCamera.reset();
    if (!source_->scene.cameras.empty() && !options.view.eye && !options.view.target && !options.view.fovDegrees &&
        !options.view.orthoHeight)
        controls_.sceneCamera = options.view.camera.value_or(0);
    controls_.frozen = false;
    window_.setTitle("Myriad: " + options.scene.filename().string());
    for (const std::string& warning : source_->scene.warnings)
        notification_.showError("warning: " + warning);
}

void Viewer::applyControls() {
    if (!controls_.frozen)
        assignmentCamera_ = controls_.rig.camera;
    try {
        update(assignmentCamera_);
    } catch (const Error& error) {
        notification_.showError(error.what());
        const double time = controls_.options.time;
        controls_.options = windowRenderer_.getOptions();
        controls_.options.time = time;
        const vec2 lastScale = vec2(windowRenderer_.getOptions().imageSize()) / vec2(glm::max(window_.pixels(), 1U));
        controls_.renderScale = std::min({controls_.renderScale, lastScale.x, lastScale.y});
        update(assignmentCamera_);
    }
}

void Viewer::update(const std::optional<Camera>& camera) {
    if (!isMinimized())
        controls_.options.size = glm::clamp(uvec2(vec2(window_.pixels()) * controls_.renderScale), 1U, kMaxImageSide);
    prepareScene();
    windowRenderer_.update(*source_, controls_.options, camera, [this](double fraction) {
        beginFrame();
        drawProgress("Uploading", fraction);
        endFrame();
    });
}

void Viewer::prepareScene() {
    const Options& options = controls_.options;
    // A resolution change voxelizes the mesh again.
    if (tools_ && !source_->isVox && options.resolution != source_->resolution) {
        if (!saveVoxels())
            throw Error("cannot change the resolution: unsaved edits would be lost");
        windowRenderer_.clear();
        tools_.reset();
        source_->voxels.reset();
    }
    if (options.renderer() == RendererKind::Voxel && !tools_) {
        windowRenderer_.clear();
        tools_ = std::make_unique<VoxelTools>(source_->getOrCreateVoxels(options), options.scene);
    }
    // Mesh only on a mode change. Otherwise the surface workload would remesh a .vox after every edit.
    const bool modeChanged = !windowRenderer_.getView() || options.method != windowRenderer_.getOptions().method ||
                             options.workload != windowRenderer_.getOptions().workload;
    if (modeChanged && options.needsTriangles() && source_->isVox && !source_->isMeshed) {
        windowRenderer_.clear();
        source_->meshVoxels();
    }
}

void Viewer::editVoxels(const platform::Input& given) {
    if (!showsVoxels())
        return;
    const ImGuiIO& io = ImGui::GetIO();
    platform::Input input = io.WantCaptureMouse ? platform::Input{.presses = given.presses, .cursor = vec2(-1)} : given;
    if (io.WantTextInput)
        input.presses.clear();
    const VoxelBox changed =
        tools_->processInput(input, View(controls_.rig.camera, window_.pixels(), source_->voxels->bounds()));
    if (changed.count() > 0) {
        source_->isMeshed = false;
        warnedOfUnsavedEdits_ = false;
        windowRenderer_.getScene().scene.prepareVoxels().update(changed);
    }
    if (tools_->takeSaveRequest())
        saveVoxels(true);
}

bool Viewer::saveVoxels(bool evenIfUnchanged) {
    try {
        if (tools_ && (tools_->isUnsaved() || evenIfUnchanged)) {
            const std::filesystem::path& path = tools_->save();
            notification_.showInfo("saved " + path.string());
            if (const std::optional<std::string> loss = source_->describeSaveLoss(path))
                notification_.showError("warning: " + *loss);
        }
        return true;
    } catch (const Error& error) {
        notification_.showError(error.what());
        return false;
    }
}

void Viewer::renderScene() {
    Options& options = controls_.options;
    ViewContext& viewContext = *windowRenderer_.getView();
    // The path tracer converges only while time stands still.
    if (!controls_.paused && !controls_.frozen && options.renderer() != RendererKind::Path)
        options.time += deltaSeconds_;
    viewContext.time = options.time;
    SceneContext& sceneContext = viewContext.context;
    const uint32_t previousClip = std::exchange(sceneContext.clip, chooseClip(source_->scene, options));
    if (controls_.sceneCamera && (sceneContext.clip != kNoIndex || previousClip != kNoIndex)) {
        sceneContext.advanceClip(options.time);
        controls_.rig.camera =
            sceneContext.scene.getAnimator().getCamera(sceneContext.scene.getInitialActor(), *controls_.sceneCamera);
    }
    viewContext.shot.camera = controls_.rig.camera;
    viewContext.shot.exposureEv = controls_.getExposureEv();
    viewContext.shot.toneMap = options.toneMap;
    viewContext.shot.vignette = options.vignette;
    viewContext.shot.keepsAssignment = controls_.frozen;
    viewContext.recordFrame();
    statsOverlay_.collect(windowRenderer_.getDevice(), deltaSeconds_);
}

void Viewer::diagnoseLighting() {
    const Options& appliedOptions = windowRenderer_.getOptions();
    const LightingSetup setup{appliedOptions.renderer(), appliedOptions.environmentFile,
                              appliedOptions.lightCount() > 0, appliedOptions.show == Show::Color,
                              appliedOptions.forcesDefaultEnvironment};
    if (std::exchange(diagnosedSetup_, setup) == setup)
        return;
    const Image frame = readForMetering(*windowRenderer_.getView());
    const FrameDiagnosis diagnosis =
        diagnoseFrame(windowRenderer_.getScene(), appliedOptions, controls_.rig.camera, frame);
    for (const std::string& warning : diagnosis.warnings)
        notification_.showError("warning: " + warning);
    controls_.options.forcesDefaultEnvironment |= diagnosis.needsDefaultEnvironment;
    if (diagnosis.needsDefaultEnvironment || appliedOptions.exposure.ev || appliedOptions.show != Show::Color)
        return;
    Shot& shot = windowRenderer_.getView()->shot;
    controls_.meteredEv = chooseExposure(appliedOptions, frame);
    if (std::exchange(shot.exposureEv, controls_.meteredEv) != controls_.meteredEv)
        windowRenderer_.getView()->view.getRenderer().redevelop(shot);
}

void Viewer::warnOfDroppedLights() {
    constexpr double kSecondsBetweenChecks = 0.5; // Under the baseline, a check waits for the GPU.
    secondsUntilCheck_ -= deltaSeconds_;
    if (secondsUntilCheck_ <= 0) {
        secondsUntilCheck_ = kSecondsBetweenChecks;
        const bool hadDroppedLights = std::exchange(hasDroppedLights_, !windowRenderer_.getView()->isComplete());
        if (hasDroppedLights_ && !hadDroppedLights)
            notification_.showError(fmt::format("warning: {}", kBaselineOverflows));
    }
    if (hasDroppedLights_)
        drawWarning("Lights are missing from this image");
}

void Viewer::drawPanels() {
    if (!controls_.showsPanel)
        return;
    drawPanel(controls_, *source_, windowRenderer_.getDevice().info(), showsVoxels() ? tools_.get() : nullptr);
    statsOverlay_.draw(*windowRenderer_.getView());
    drawLegend(windowRenderer_.getOptions().show);
}

void Viewer::processRequests() {
    const Controls::Requests requests = std::exchange(controls_.requests, {.quit = controls_.requests.quit});
    const Bounds& bounds = windowRenderer_.getScene().getMainBounds();
    if (requests.screenshot)
        saveScreenshot();
    if (requests.copyCommand) {
        const std::string command = formatRenderCommand(controls_.getViewOptions(source_->scene));
        window_.setClipboard(command);
        notification_.showInfo(command);
    }
    if (requests.sceneCamera) {
        controls_.rig = CameraRig(source_->scene.cameras[*requests.sceneCamera], bounds);
        controls_.sceneCamera = requests.sceneCamera;
    }
    if (requests.frameScene) {
        const dvec2 size = windowRenderer_.getOptions().imageSize();
        controls_.rig = CameraRig(
            frameScene(source_->scene, {.fovDegrees = controls_.rig.camera.fovDegrees}, size.x / size.y), bounds);
        controls_.sceneCamera.reset();
    }
}

void Viewer::saveScreenshot() {
    const std::filesystem::path path = findUnusedFileName("myriad", ".png");
    const Image image = windowRenderer_.getView()->view.readDisplay();
    try {
        writeImage(path, image);
        notification_.showInfo("saved " + path.string());
    } catch (const Error& error) {
        notification_.showError(error.what());
    }
}

int runView(const Options& options) {
    validateRendererOptions(options);
    if (!options.stats.empty())
        requireWritable(options.stats);
    platform::catchInterrupt();
    platform::catchTermination();
    Viewer(options).run();
    return 0;
}

} // namespace myriad::app

// Every command and option, with its help.
#include "command_line/command_line.h"

#include "command_line/option_group.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>
#include <myriad/render/exposure.h>
#include <myriad/voxel/grid.h>

namespace myriad::app {
namespace {

constexpr uint32_t kUnlimited = std::numeric_limits<uint32_t>::max();
constexpr uint32_t kMaxRepeats = 1'000'000; ///< The maximum for --frames and --spp.

void addDeviceOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Device");
    group.addChoice("--api", "Default: the best available, preferring a hardware GPU", options.device.api, kApiNames);
    group.addCount("--device", "Device index, as listed by `myriad devices`", options.device.index, 0, kUnlimited);
    group.addFlag("--validate", "Turn on the API's validation, and fail on any message", options.device.validate);
    group.addFlag("--minimal", "Use only the minimum profile, with no optional extensions", options.device.minimal);
}

void addCameraOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Camera (default: the scene's first, or one that frames it)");
    const auto position = [](const std::string& text) { return parseTriple(text); };
    group.add("--size", "WxH", "Default: 1920x1080, or 1280x720 for a window", options.size, parseSize);
    group.addCount("--camera", "Index of a scene camera, from 0", options.view.camera, 0, kUnlimited);
    group.add("--eye", "X,Y,Z", "Camera position; +Y is up", options.view.eye, position);
    group.add("--target", "X,Y,Z", "Look-at point", options.view.target, position);
    group.addNumber("--fov", "DEG", "Vertical field of view; default 60", options.view.fovDegrees, 0.01, 179);
    group.addNumber("--ortho", "HEIGHT", "Orthographic projection with this view height in metres",
                    options.view.orthoHeight, 1e-9, kMaxNumber);
}

void addLightOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Lights");
    group.addRepeatable(
        "--lights", "N|FILE.ply", "Additional lights: a count to generate, such as 10k or 4M, or a file. Repeatable",
        [&options](const std::string& text) {
            if (getLowercaseExtension(text) == ".ply")
                options.lightsFiles.emplace_back(text);
            else
                options.lights = options.lightCount() + parseCount(text, 0, kMaxLights - options.lightCount());
        });
    group.addChoice("--workload", "Distribution of the generated lights; default uniform", options.workload,
                    kWorkloadNames);
    group.addCount("--seed", "Random seed of the generated lights", options.seed, 0, kUnlimited);
    group.add("--environment", "none|studio|sky|R,G,B|FILE.hdr",
              "A preset, a uniform radiance, or a panorama. Default: none, or the studio if the scene would be dark",
              options.environment, [&options](const std::string& text) {
                  options.environmentFile = isPanorama(text) ? text : "";
                  const auto preset =
                      std::ranges::find(kEnvironmentNames, text, &Names<EnvironmentPreset>::value_type::first);
                  options.environmentPreset =
                      preset != kEnvironmentNames.end() ? std::optional(preset->second) : std::nullopt;
                  if (options.environmentPreset || !options.environmentFile.empty())
                      return vec3(1);
                  return text == "none" ? vec3(0) : vec3(parseTriple(text, 0));
              });
}

void addAnimationOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Animation");
    group.add("--animation", "NAME|N|all|none", "The glTF clip to play. Default: the first, in a window or with --time",
              options.animation, std::identity());
    group.add("--time", "SECONDS", "Time of the clip, which loops, and of the generated lights", options.time,
              [&options](const std::string& text) {
                  options.playsFirstClip = true;
                  return parseNumber(text, -1e6, 1e6);
              });
}

void addGeometryOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Geometry");
    group.addChoice("--lod", "Levels of detail, with under one pixel of error; default on", options.culling.lodPixels,
                    kLodNames);
    group.addChoice("--culling", "Frustum, cone and occlusion culling; default on", options.culling.isEnabled,
                    kSwitchNames);
    group.addChoice("--visibility-buffer", "For deferred shading. Default: on for a discrete GPU",
                    options.usesVisibilityBuffer, kSwitchNames);
}

void addListOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Lights");
    group.addChoice("--assign", "Light assignment. frustum-bvh is the baseline; brute tests every light",
                    options.assign, kAssignNames);
    group.addChoice("--cell-pixels", "Approximate width of a cell or baseline tile in pixels; default 16",
                    options.clipmap.cellPixels, kCellPixelNames);
    group.addCount("--max-lights", "Maximum list length per cell; other lights are folded. Default 1023",
                   options.clipmap.maxLights, 0, gpu::kMaxListLength);
    group.addCount("--budget", "Maximum total number of list entries. Default: a mean of 128 per cell",
                   options.clipmap.budget, 1, kUnlimited);
}

void addResolution(OptionGroup& group, uint32_t defaultValue, Options& options) {
    group.addCount("--resolution", fmt::format("Voxels along a mesh's longest side; default {}", defaultValue),
                   options.resolution, 1, VoxelGrid::kMaxSide);
}

void addRayOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Rays");
    group.addChoice("--shadows", "Shadows from every light, for forward and deferred; default off", options.shadows,
                    kSwitchNames);
    group.addCount("--shadow-rays", "Maximum number of lights traced from one pixel; default 32", options.shadowRays, 2,
                   gpu::kMaxShadowRays);
    group.addChoice("--shadow-structure", "What shadow rays traverse. Default: bvh, or grid on some drivers",
                    options.shadowStructure, kShadowStructureNames);
    group.addCount("--shadow-resolution", "Shadow grid resolution in voxels. Selects the grid; affects only speed",
                   options.shadowResolution, 1, VoxelGrid::kMaxSide);
    addResolution(group, kRenderResolution, options);
    group.addChoice("--traversal", "Voxel traversal method; default box-grid", options.traversal, kTraversalNames);
    group.addCount("--bounces", "Indirect bounce count; default 1 for voxel, 8 for path", options.bounces, 0,
                   PathTracerDesc::kMaxBounces);
    group.addCount("--spp", "Samples per pixel; default 16 for voxel, 64 for path, and 1 per frame with --frames",
                   options.spp, 1, kMaxRepeats);
    group.add("--sun", "none|X,Y,Z", "The direction towards a sun. Default: none, or a high one with the sky",
              options.sun, [](const std::string& text) { return text == "none" ? vec3(0) : vec3(parseTriple(text)); });
    group.addNumber("--sun-illuminance", "LUX",
                    "Illuminance of a white sun. Default: a warm 3, or 12 for a camera inside the scene",
                    options.sunIlluminance, 0.0, 1e12);
}

void addPathOptions(CLI::App& command, PathOptions& options) {
    OptionGroup group(command, "Path tracer");
    group.addChoice("--filter", "Pixel reconstruction filter; default box", options.filter, kFilterNames);
    group.addChoice("--denoise", "Guided by albedo and normal; default off", options.denoises, kSwitchNames);
    group.addCount("--first-sample", "First sample index; disjoint ranges can be averaged", options.firstSample, 0,
                   1U << 31U);
    group.addNumber("--lens-radius", "METRES", "For depth of field; default 0", options.lensRadius, 0, 1e9);
    group.addNumber("--focus", "METRES", "Focus distance. Default: to the target or scene centre",
                    options.focusDistance, 1e-9, kMaxNumber);
    group.add("--aperture", "round|BLADES|IMAGE", "Bokeh shape. An image also sets its colours", options.blades,
              [&options](const std::string& text) {
                  options.apertureFile = getLowercaseExtension(text).empty() ? "" : text;
                  return text == "round" || !options.apertureFile.empty() ? 0 : parseCount(text, 3, 64);
              });
}

void addImageOptions(CLI::App& command, Options& options) {
    OptionGroup group(command, "Image");
    group.addChoice("--renderer", "Default: forward, or voxel for a .vox", options.method, kRendererNames);
    group.addChoice("--tile-lights", "Deferred shading keeps lights in shared memory; default off", options.tileLights,
                    kSwitchNames);
    group.addChoice("--show", "Output channel or debug view; default color", options.show, kShowNames);
    group.addChoice("--msaa", "MSAA sample count; every device supports 4. Default 1", options.samples, kSampleNames);
    group.add("--exposure", "EV|auto",
              "Each step doubles a PNG's brightness. Default: 0, or auto if that is over 3 from 0", options.exposure,
              [](const std::string& text) {
                  return text == "auto" ? Exposure{.alwaysMeters = true}
                                        : Exposure{parseNumber(text, -kMaxExposureEv, kMaxExposureEv)};
              });
    group.addChoice("--tonemap", "For a PNG; default neutral", options.toneMap, kToneMapNames);
    group.addNumber("--vignette", "STRENGTH", "Darkens a PNG's corners: to a quarter at 1", options.vignette, 0, 100);
    group.addFile("--stats", "Write counts and median times as JSON", options.stats);
    addRayOptions(command, options);
    addPathOptions(command, options.paths);
}

CLI::Option* addSceneFile(CLI::App& command, Options& options) {
    OptionGroup general(command, "Options");
    general.addCount("--scene", "Index of the glTF scene to show, from 0", options.sceneIndex, 0, kUnlimited);
    command.add_option("--allow-folder", options.allowedFolders, "Also allow scene references into this directory")
        ->type_name("DIRECTORY")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory.description(""));
    return general.addFile("SCENE", "A .gltf, .glb, .obj, .ply or .vox file, or the word atrium", options.scene);
}

CLI::Option* addSceneOptions(CLI::App& command, Options& options) {
    addDeviceOptions(command, options);
    addCameraOptions(command, options);
    addLightOptions(command, options);
    addListOptions(command, options);
    addAnimationOptions(command, options);
    addGeometryOptions(command, options);
    OptionGroup general(command, "Options");
    general.addCount("--frames", "Number of frames to render; time advances in each", options.frames, 1, kMaxRepeats);
    general.addFlag("--demo", "Default to a light count, a size and shadows that suit the device", options.demo);
    return addSceneFile(command, options);
}

/// Adds a subcommand that sets `selected` to `command` when it is parsed.
CLI::App& addCommand(CLI::App& parent, const char* name, const char* help, Command command, Command& selected) {
    return *parent.add_subcommand(name, help)->callback([&selected, command] { selected = command; });
}

void addBenchmarks(CLI::App& bench, Options& options, Command& selected) {
    const auto add = [&](const char* name, const char* help, Command command) -> CLI::App& {
        CLI::App& added = addCommand(bench, name, help, command, selected);
        OptionGroup(added, "Options").addFile("--json", "Write the statistics as JSON", options.json);
        return added;
    };

    CLI::App& lights = add("lights", "Time the clipmap against the baseline. Options filter the runs", runBenchLights);
    OptionGroup lightOptions(lights, "Options");
    lightOptions.add("--poses", "EYE:TARGET/...", "Camera poses to benchmark. Default: the scene's",
                     options.bench.poses, parsePoses);
    lightOptions.addChoice("--renderer", "Default: forward and deferred", options.method, kRendererNames);
    lightOptions.addChoice("--baseline", "Default on", options.bench.runsBaseline, kSwitchNames);
    lightOptions.addChoice("--shadows", "For the workloads; default off", options.shadows, kSwitchNames);
    lightOptions.add("--case", "NAME|all|none", "Only these realistic scenes. Default: all, after the workloads",
                     options.bench.lightingCase, std::identity());
    addSceneOptions(lights, options);

    CLI::App& frame = add("frame", "Time whole frames along a camera's path", runBenchFrame);
    OptionGroup frameOptions(frame, "Options");
    frameOptions.add("--poses", "EYE:TARGET/...", "Camera path. Default: a full rotation, or an orbit if outside",
                     options.bench.poses, parsePoses);
    addImageOptions(frame, options);
    addSceneOptions(frame, options);
    frame.remove_option(frame.get_option("--stats"));

    CLI::App& methods = add("voxels", "Time every voxel traversal method, or one", runBenchVoxels);
    OptionGroup voxelOptions(methods, "Options");
    voxelOptions.addChoice("--traversal", "Only this method", options.traversal, kTraversalNames);
    voxelOptions.addCount("--frames", "Number of dispatches to time; default 31, or 1 in software", options.frames, 1,
                          400);
    addResolution(voxelOptions, kBenchResolution, options);
    addDeviceOptions(methods, options);
    addCameraOptions(methods, options);
    addSceneFile(methods, options);

    CLI::App& instances = add("instances", "Time moving 1,000 of 10,000 instances, with shadows", runBenchInstances);
    OptionGroup(instances, "Options")
        .addCount("--frames", "Number of frames to time; default 600, or 20 in software", options.frames, 1,
                  kMaxRepeats);
    OptionGroup(instances, "Options").add("--size", "WxH", "Default: 1920x1080", options.size, parseSize);
    addDeviceOptions(instances, options);

    CLI::App& actors = add("actors", "Time many animated copies of a model, with shadows", runBenchActors);
    OptionGroup actorOptions(actors, "Options");
    actorOptions.addCount("--count", "Number of copies; default 1000", options.bench.actorCount, 1, kMaxRepeats);
    actorOptions.addCount("--lights", "Number of lights; default 100k", options.lights, 1, kMaxLights);
    actorOptions.addCount("--frames", "Number of frames to time; default 300, or 5 in software", options.frames, 1,
                          kMaxRepeats);
    actorOptions.add("--size", "WxH", "Default: 1920x1080", options.size, parseSize);
    actorOptions.addFile("-o,--output", "Write the last frame", options.output);
    addDeviceOptions(actors, options);
    addSceneFile(actors, options)->required();

    CLI::App& load = add("load", "Time the load of a scene at 1, 2, 5 and 10 times its size", runBenchLoad);
    addDeviceOptions(load, options);
    addSceneFile(load, options);

    CLI::App& paths = add("paths", "Time a BVH's build, its rays, and whole paths", runBenchPaths);
    OptionGroup pathOptions(paths, "Options");
    pathOptions.addCount("--spp", "Samples per pixel; default 64 on a discrete GPU, else 1", options.spp, 1,
                         kMaxRepeats);
    pathOptions.addCount("--bounces", "Default 8", options.bounces, 0, PathTracerDesc::kMaxBounces);
    pathOptions.addCount("--frames", "Number of ray dispatches to time; default 101 on a discrete GPU, else 3",
                         options.frames, 1, 400);
    addDeviceOptions(paths, options);
    addCameraOptions(paths, options);
    addLightOptions(paths, options);
    addAnimationOptions(paths, options);
    addSceneFile(paths, options);
}

} // namespace

Options parseRenderOptions(const std::string& arguments) {
    Options options;
    CLI::App command;
    addImageOptions(command, options);
    addSceneOptions(command, options);
    command.parse(arguments);
    return options;
}

Command parseCommandLine(int argc, char** argv, Options& options) {
    CLI::App app("Millions of moving lights on Vulkan, OpenGL and OpenGL ES.", "myriad");
    app.set_version_flag("--version", MYRIAD_VERSION);
    app.get_formatter()->column_width(34);
    Command selected = nullptr;

    addCommand(app, "devices", "List every device under every API, and why any cannot be used", runDevices, selected)
        .add_flag("--json", options.printJson, "Print JSON");

    CLI::App& render = addCommand(app, "render", "Render a scene to an image", runRender, selected);
    OptionGroup(render, "Image")
        .addFile("-o,--output", ".png is tone-mapped; .exr and .pfm are linear", options.output)
        ->required();
    addImageOptions(render, options);
    addSceneOptions(render, options)->required();

    CLI::App& view = addCommand(app, "view", "Show a scene in a window; by default the atrium", runView, selected);
    addImageOptions(view, options);
    addSceneOptions(view, options);

    CLI::App& voxelize = addCommand(app, "voxelize", "Turn a scene into a MagicaVoxel file", runVoxelize, selected);
    OptionGroup voxels(voxelize, "Options");
    voxels.addFile("-o,--output", "A .vox file", options.output)->required();
    addResolution(voxels, kVoxelizeResolution, options);
    addAnimationOptions(voxelize, options);
    addSceneFile(voxelize, options)->required();

    CLI::App& bench = *app.add_subcommand("bench", "Time the engine");
    addBenchmarks(bench, options, selected);

    CLI::App& check =
        addCommand(app, "check", "Test every device and API, and print a table for a bug report", runCheck, selected);
    OptionGroup(check, "Options")
        .addFile("-o,--output", "Directory for images of failed cases; default .", options.output)
        ->type_name("DIRECTORY");
    addDeviceOptions(check, options);

    OptionGroup diff(
        addCommand(app, "diff", "Compare two images; the status is 1 where they differ", runDiff, selected), "Options");
    diff.addFile("A", "An image", options.diff.image)->required();
    diff.addFile("B", "The reference", options.diff.reference)->required();
    diff.addNumber("--tolerance", "FRACTION", "Maximum allowed mean error; default 0.005", options.diff.tolerance, 0,
                   1e6);
    diff.addCount("--blocks", "Compare the means of NxN pixel blocks", options.diff.blockSide, 1, kMaxImageSide);
    diff.addFile("--heatmap", "Write an error heat map: red is 1%, yellow 10%, white 100%", options.output);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        throw UsageError("{} (see --help)", error.what());
    }
    options.bench.hasCellPixels = bench.get_subcommand("lights")->count("--cell-pixels") > 0;
    if (!selected)
        throw UsageError("name a command (see {}--help)", bench.parsed() ? "bench " : "");
    return selected;
}

} // namespace myriad::app

#include <myriad/scene/atrium/atrium.h>

#include <myriad/scene/atrium/parts.h>
#include <myriad/scene/atrium/shapes.h>
#include <myriad/scene/mesh_tools.h>

#include <tbb/parallel_for_each.h>
#include <tbb/parallel_invoke.h>

namespace myriad::atrium {
namespace {

/// One bay of a rectangle's edge.
struct Bay {
    mat4 centre; ///< +X runs along the edge, and +Z into the rectangle.
    bool first;  ///< It starts at a corner.
    bool last;

    mat4 start() const { return centre * at(-kX * kBay / 2.0F); }
};

std::vector<Bay> computeBays(ivec2 size, float height) {
    std::vector<Bay> bays;
    for (int side = 0; side < 4; ++side) {
        const int count = size[side % 2];
        const float distance = kBay * float(size[1 - side % 2]) / 2;
        for (int i = 0; i < count; ++i) {
            const vec3 centre(kBay * float(2 * i + 1 - count) / 2, height, -distance);
            bays.push_back({makeRotation(90 * float(side)) * at(centre), i == 0, i == count - 1});
        }
    }
    return bays;
}

void addArcade(Model& model, const Storey& storey) {
    const Model support = column(storey);
    const Model span = arch(Dressing::Moulded);
    const Model roundel = medallion();
    for (const Bay& bay : computeBays(kCourtBays, storey.floor)) {
        model.add(support, bay.start());
        model.add(span, bay.centre * at(kY * storey.columnHeight));
        if (!bay.first)
            model.add(roundel, bay.start() * at({0, storey.columnHeight + kArchRadius, kWallFace}));
    }
    model.add(entablature(), at(kY * storey.ceiling()));
}

void addAisles(Model& model, const Storey& storey) {
    constexpr float kPanelSill = 1.1F;
    const Model support = pilaster(storey);
    const Model span = arch(Dressing::Plain);
    const Model panel = wallPanel(storey.columnHeight - kPanelSill);
    const Model ceiling = coffer();
    const mat4 spring = at(kY * storey.columnHeight);
    const mat4 halfwayAcross = at(kZ * kBay / 2.0F);
    for (const Bay& bay : computeBays(kBuildingBays, storey.floor)) {
        model.add(support, bay.start());
        model.add(span, bay.centre * spring);
        model.add(panel, bay.centre * at(kY * kPanelSill));
        if (!bay.first)
            model.add(span, bay.start() * halfwayAcross * spring * makeRotation(90));
        if (!bay.last) // A corner belongs to the side that it starts.
            model.add(ceiling, bay.centre * halfwayAcross * spring * at(kY * kArcadeHeight));
    }
}

/// The floors, the outer walls and the roof.
void addShell(Model& model) {
    constexpr float kOuterFace = kBay + 0.5F; // From the court's edge.
    model.add(Finish::Paving, frame({{kOuterFace, 0}, {-kCourtHalfSize.y, 0}}, kCourtHalfSize));
    model.add(Finish::Paving, frame({{kBay, kGallery.floor}, {0, kGallery.floor}}, kCourtHalfSize));
    model.add(Finish::Ashlar, frame(inward({{0, 0}, {0, kGallery.top()}}), kBuildingHalfSize));
    const Profile outside{
        {kOuterFace, 0}, {kOuterFace, kRoofHeight}, {-kWallFace, kRoofHeight}, {-kWallFace, kGallery.top()}};
    model.add(Finish::Ashlar, frame(outside, kCourtHalfSize));
}

void addCloth(Model& model) {
    constexpr std::array kDyes{Finish::RedCloth, Finish::BlueCloth, Finish::GreenCloth};
    constexpr float kAwningHeight = kRoofHeight - 0.1F;
    constexpr float kBannerHeight = kGallery.spring() + 0.55F;
    for (int i = 0; i < kCourtBays.x; ++i) {
        const float x = kBay * float(i) - kCourtHalfSize.x;
        model.add(awning(kDyes[i % 2], i), at({x + kBay / 2, kAwningHeight, 0}) * makeRotation(90));
        if (i == 0 || i % 2)
            continue;
        for (const int side : {-1, 1}) {
            const vec3 bracket(x, kBannerHeight, float(side) * (kCourtHalfSize.y - kWallFace));
            model.add(banner(kDyes[i / 2 % 3], i + side), at(bracket) * makeRotation(90 * float(side)));
        }
    }
    const Model pair = curtains(Finish::BlueCloth, kGround.columnHeight - 0.3F);
    for (const float z : {-kBay, 0.0F, kBay})
        model.add(pair, at({kCourtHalfSize.x, kGround.spring() + 0.04F, z}) * makeRotation(-90));
}

void addOrnaments(Model& model) {
    model.add(fountain(), at(kFountainCentre) * makeRotation(-90));
    const Model laurel = laurelInUrn();
    for (const float x : {-0.5F * kBay, 2.5F * kBay})
        for (const float z : {-kCourtHalfSize.y + 1.2F, kCourtHalfSize.y - 1.2F})
            model.add(laurel, at({x, 0, z}));
    constexpr float kGarlandInset = 0.58F;
    int seed = 0;
    for (const Bay& bay : computeBays(kCourtBays, kGround.top() - 0.35F)) {
        const float start = bay.first ? kGarlandInset : 0;
        const float end = bay.last ? kBay - kGarlandInset : kBay;
        model.add(garland(end - start, ++seed), bay.start() * at({start, 0, kGarlandInset}));
    }
}

std::vector<Mesh> makeMeshes() {
    Model model;
    addShell(model);
    for (const Storey& storey : {kGround, kGallery}) {
        addArcade(model, storey);
        addAisles(model, storey);
    }
    model.add(balustrade(), at(kY * kGallery.floor));
    addCloth(model);
    addOrnaments(model);

    std::vector<Mesh> meshes;
    for (Mesh& mesh : model.meshes) {
        mesh.material = static_cast<uint32_t>(meshes.size());
        meshes.push_back(std::move(mesh));
    }
    tbb::parallel_for_each(meshes, [](Mesh& mesh) {
        fitTexture(mesh, static_cast<Finish>(mesh.material));
        generateTangents(mesh);
    });
    return meshes;
}

Camera makeCamera(const dvec3& eye, const dvec3& target) {
    Camera camera{.eye = eye};
    camera.lookAt(target);
    return camera;
}

} // namespace
} // namespace myriad::atrium

myriad::Scene myriad::makeAtrium() {
    Scene scene;
    tbb::parallel_invoke([&] { scene.meshes = atrium::makeMeshes(); }, [&] { atrium::addMaterials(scene); });
    for (uint32_t mesh = 0; mesh < scene.meshes.size(); ++mesh)
        scene.instances.push_back({.mesh = mesh});
    scene.cameras = {atrium::makeCamera({-9.2, 1.7, 0}, {3.2, 4.1, 0}),
                     atrium::makeCamera({-3.6, 8.3, 4.4}, {3.2, 4.8, -1.2})};
    return scene;
}

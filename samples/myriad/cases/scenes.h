#pragma once

#include <myriad/scene/scene.h>

// The scenes of the lighting cases. Each has one camera.
namespace myriad::app {

/// Adds the six faces of `box`, facing out, as one mesh.
void addBox(Scene& scene, const Bounds& box, const Material& material);

/// Two sealed rooms. The camera's has one lamp, which is light 0, and the other has `hiddenCount` lamps of
/// `hiddenIntensity` candela.
Scene createTwoRooms(uint32_t hiddenCount, float hiddenIntensity);
/// 400 lamps without a range over a dark, glossy floor.
Scene createHall();
/// A floor under a cluster of `count` lights without a range, which give 100 candela together.
Scene createDimCluster(uint32_t count);
/// A room with ten strips of 10,000 LEDs each.
Scene createLedRoom();
/// A yard with pillars, 20 lamps and a cloud of 20,000 sparks.
Scene createSparkYard();
/// `count` instances of a cube whose alpha mask has fine holes, without lights.
Scene createMaskedCubes(uint32_t count);
/// `building` with 250 lamps without a range, placed for Sponza's nave and galleries.
Scene addLamps(Scene building);
/// A staircase and a landing with a railing of thin balusters, under wall lamps and a chandelier.
Scene createStairwell();
/// An office with a glossy floor, desks, a slatted partition and a glass wall, under a ceiling of spot lights.
Scene createOffice();

} // namespace myriad::app

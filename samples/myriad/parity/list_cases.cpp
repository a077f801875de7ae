// Compares the lists of marked cells with those that the CPU makes by trying every light.
#include "parity/cases.h"
#include "parity/inputs.h"
#include "parity/probe.h"
#include "parity/reference.h"

#include <myriad/lighting/clipmap.h>

#include <algorithm>

namespace myriad::parity {
namespace {

// A light within these margins of a cell boundary or of the importance threshold may or may not be listed.
constexpr double kMarginInCells = 0.004;
constexpr double kMarginInRanges = 0.002; // Cones are widened by a thousandth of a radian.
constexpr double kThresholdMargin = 0.01;

/// Appends a cell's lights to the actual and expected outputs, except those within a margin.
void addCell(Outcome& outcome, const ProbeResult& probed, std::span<const Light> lights, uint32_t maxLights) {
    std::vector<double> importances;
    for (const Light& light : lights)
        importances.push_back(computeClearance(light, probed.cell) < 0 ? computeImportance(light, probed.cell) : 0);
    std::vector<double> ranked = importances;
    std::ranges::nth_element(ranked, ranked.begin() + maxLights, std::greater());
    const double threshold = ranked[maxLights];

    const auto isOnBorder = [&](const Light& light) {
        return std::abs(computeClearance(light, probed.cell)) <
               kMarginInCells * probed.cell.size().x + kMarginInRanges * light.range;
    };
    const auto mayAffectThreshold = [&](const Light& light) {
        return isOnBorder(light) && computeImportance(light, probed.cell) > (1 - kThresholdMargin) * threshold;
    };
    const bool isBudgeted = maxLights < gpu::kMaxListLength;
    if (isBudgeted && std::ranges::any_of(lights, mayAffectThreshold))
        return;

    for (LightId id = 0; id < lights.size(); ++id) {
        const double clearance = computeClearance(lights[id], probed.cell);
        if (isOnBorder(lights[id]) || std::abs(importances[id] - threshold) < kThresholdMargin * threshold)
            continue;
        outcome.actual.words.insert(outcome.actual.words.end(), probed.lights.count(id), id);
        if (clearance < 0 && (!isBudgeted || importances[id] > threshold))
            outcome.expected.words.push_back(id);
    }
    outcome.actual.words.push_back(kMaxLights);
    outcome.expected.words.push_back(kMaxLights);
}

} // namespace

Outcome runListCase(rhi::Device& device, uint32_t maxLights) {
    // The box runs through three levels, and the probed cells lie wholly in it and in view.
    const Bounds marked{{-2, -2, -15}, {2, 2, -1}};
    const Bounds probed{{-0.9, -0.9, -13}, {0.9, 0.9, -2}};
    const std::vector<Light> lights = createRandomLights(1500, {marked.min - 1.0, marked.max + 1.0}, {0.05, 2.5});
    LightPool pool(device, {.capacity = lights.size()});
    for (const Light& light : lights)
        pool.add(light);

    const View view(Camera(), uvec2(64), marked);
    Clipmap clipmap(device, pool, {.scene = marked, .cellPixels = 64, .maxLights = maxLights});
    clipmap.build(view, {.boxes = {&marked, 1}});

    std::vector<dvec3> positions(600);
    std::ranges::generate(positions, [&, rng = Rng(2)]() mutable { return rng.within(probed); });
    Outcome outcome;
    for (const ProbeResult& cell : probeClipmap(device, clipmap.bindings(), positions))
        addCell(outcome, cell, lights, maxLights);
    return outcome;
}

} // namespace myriad::parity

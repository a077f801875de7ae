// Procedural textures. Each maps a 2D position to [0, 1], with a cell size of 1.
#ifndef MYRIAD_PATTERNS_GLSL
#define MYRIAD_PATTERNS_GLSL
#include "../compute/hash.glsl"
#include "../gpu_scene/material_types.h"

// Returns a checkerboard that is 0 in the cell at the origin. `bevel` is the width of the ramp at its edges.
float evaluateChecker(vec2 position, float bevel) {
    vec2 inside = 1.0 - 2.0 * abs(2.0 * fract(0.5 * position + 0.25) - 1.0);
    vec2 sides = clamp(inside / bevel, -1.0, 1.0);
    return 0.5 - 0.5 * sides.x * sides.y;
}

float hashLatticePoint(ivec2 corner) {
    uint state = hash(uint(corner.x)) + uint(corner.y);
    return random(state);
}

// Four octaves of value noise.
float evaluateFractalNoise(vec2 position) {
    float sum = 0.0;
    for (float weight = 8.0; weight >= 1.0; weight *= 0.5) {
        ivec2 cell = ivec2(floor(position));
        vec2 blend = smoothstep(0.0, 1.0, fract(position));
        sum += weight * mix(mix(hashLatticePoint(cell), hashLatticePoint(cell + ivec2(1, 0)), blend.x),
                            mix(hashLatticePoint(cell + ivec2(0, 1)), hashLatticePoint(cell + 1), blend.x), blend.y);
        position = mat2(1.6, 1.2, -1.2, 1.6) * position; // Scale by 2 and rotate, to hide the lattice.
    }
    return sum / 15.0;
}

// Returns 1 inside the Mandelbrot set, and a smoothed escape iteration count outside. A cell spans -2.25 to 0.75, and
// 1.5i to -1.5i.
float evaluateMandelbrot(vec2 position) {
    const float kSteps = 64.0;
    vec2 c = (fract(position) - vec2(0.75, 0.5)) * 3.0;
    vec2 z = c;
    float steps = 0.0;
    for (; steps < kSteps && dot(z, z) < 256.0; ++steps)
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    return steps == kSteps ? 1.0 : sqrt(max(steps + 3.0 - log2(log2(dot(z, z))), 0.0) / kSteps);
}

float evaluatePattern(uint kind, vec2 position, float bevel) {
    if (kind == kChecker)
        return evaluateChecker(position, bevel);
    return kind == kNoise ? evaluateFractalNoise(position) : evaluateMandelbrot(position);
}

vec3 evaluatePatternColor(PatternInfo pattern, vec2 uv) {
    return mix(pattern.color0, pattern.color1, evaluatePattern(pattern.kind, uv * pattern.scale, 1e-6));
}

// Returns the gradient of the pattern as a height field, along the tangent and the bitangent, which points along -v.
vec2 computePatternGradient(uint kind, vec2 position) {
    const float kStep = 1.0 / 512.0;
    const float kBevel = 0.1;
    vec2 slope = vec2(0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 side = vec2(corner & 1, corner >> 1) - 0.5;
        slope += side * evaluatePattern(kind, position + side * kStep, kBevel);
    }
    return slope * vec2(1, -1) / kStep;
}

#endif

// Tone mapping from exposed radiance to linear display values in [0, 1].
#ifndef MYRIAD_TONE_MAP_GLSL
#define MYRIAD_TONE_MAP_GLSL
#include "types.h"

// Compresses only the highlights. Above kKnee, the largest channel approaches 1 and the others keep their ratio to it.
// The color is desaturated according to the amount of compression.
vec3 toneMapNeutral(vec3 color) {
    const float kKnee = 0.6;
    const float kDesaturation = 0.25;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= kKnee)
        return color;
    float compressedPeak = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (peak + 1.0 - 2.0 * kKnee);
    return mix(vec3(1), color / peak, 1.0 / (1.0 + kDesaturation * (peak - compressedPeak))) * compressedPeak;
}

// Narkowicz's fit to the ACES curve.
vec3 toneMapAces(vec3 color) {
    vec3 x = 0.6 * color;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

// Hable's filmic curve, with the original constants.
vec3 evaluateHableCurve(vec3 x) {
    const float kShoulder = 0.15, kLinear = 0.5, kAngle = 0.1, kToe = 0.2, kToeRise = 0.02, kToeRun = 0.3;
    return (x * (kShoulder * x + kAngle * kLinear) + kToe * kToeRise) /
               (x * (kShoulder * x + kLinear) + kToe * kToeRun) -
           kToeRise / kToeRun;
}

vec3 toneMap(uint curve, vec3 color) {
    const float kHableWhite = 11.2;
    if (curve == kToneMapHable)
        return evaluateHableCurve(2.0 * color) / evaluateHableCurve(vec3(kHableWhite));
    if (curve == kToneMapNeutral)
        return toneMapNeutral(color);
    if (curve == kToneMapAces)
        return toneMapAces(color);
    return curve == kToneMapReinhard ? color / (1.0 + color) : color;
}

#endif

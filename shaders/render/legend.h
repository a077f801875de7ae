// The color maps of the debug views, shared by film.comp and the code that draws their legends.
#ifndef MYRIAD_RENDER_LEGEND_H
#define MYRIAD_RENDER_LEGEND_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

// Black for no lights, blue at 4, green at 16, yellow at 64, red at 256 and white at 1,024.
MYRIAD_INLINE vec3 lightCountColor(float count) {
    vec3 position = vec3(count < 4.0f ? count / 4.0f : log2(count) / 2.0f);
    vec3 color = mix(vec3(0), vec3(0.1, 0.2, 0.9), clamp(position, 0.0f, 1.0f));
    color = mix(color, vec3(0.1, 0.75, 0.3), clamp(position - 1.0f, 0.0f, 1.0f));
    color = mix(color, vec3(1, 0.9, 0.1), clamp(position - 2.0f, 0.0f, 1.0f));
    color = mix(color, vec3(0.9, 0.1, 0.1), clamp(position - 3.0f, 0.0f, 1.0f));
    return mix(color, vec3(1), clamp(position - 4.0f, 0.0f, 1.0f));
}

// Hues that repeat after seven levels.
MYRIAD_INLINE vec3 levelColor(uint level) {
    return 0.55f + 0.4f * cos(6.2832f * fract(vec3(uvec3(level)) / 7.0f + vec3(0, 2, 1) / 3.0f));
}

// Grey if no light is folded, and otherwise from blue to red with the folded `fraction` of the radiance.
MYRIAD_INLINE vec3 budgetColor(float fraction) {
    return fraction > 0.0f ? mix(vec3(0.2, 0.4, 1), vec3(1, 0.25, 0.1), fraction) : vec3(0.25);
}

MYRIAD_SHARED_END
#endif

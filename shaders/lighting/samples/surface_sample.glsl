#ifndef MYRIAD_SAMPLES_SURFACE_SAMPLE_GLSL
#define MYRIAD_SAMPLES_SURFACE_SAMPLE_GLSL

struct SurfaceSample {
    vec3 position; // Relative to the pool's origin.
    vec3 normal;   // A unit vector, or zero if it is unknown.
};

#endif

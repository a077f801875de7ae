#ifndef MYRIAD_MATERIAL_SAMPLE_GLSL
#define MYRIAD_MATERIAL_SAMPLE_GLSL
#include "../lighting/brdf.glsl"

// The material properties at one surface point.
struct MaterialSample {
    Material material;
    vec3 normal;       // The shading normal of the front face.
    vec4 translucency; // The diffuse transmission color (rgb) and factor (a).
    float ior;         // The index of refraction behind the front face, or 0 if thin-walled.
    bool unlit;
};

#endif

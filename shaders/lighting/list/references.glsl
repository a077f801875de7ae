// The reference buffer, for shaders that only read it.
#ifndef MYRIAD_LIST_REFERENCES_GLSL
#define MYRIAD_LIST_REFERENCES_GLSL
#include "layout.glsl"

layout(std430) restrict readonly buffer References {
    uvec4 references[];
};

uvec4 loadGroup(uint group) {
    return references[group];
}

#endif

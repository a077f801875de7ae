#version 450
#extension GL_GOOGLE_include_directive : require
// The alpha test. Only the depth pass needs it, since the color pass draws only what has the same depth.
#include "maps.glsl"

#if defined(VISIBILITY)
layout(location = 0) out uvec2 visibility;
#endif

void main() {
    if (sampleBaseColor().a < draw.alphaCutoff)
        discard;
#if defined(VISIBILITY)
    visibility = primitiveId;
#endif
}

// Finds the instance and the vertex that a vertex shader of a DrawList runs for.
#ifndef MYRIAD_DRAWN_VERTEX_GLSL
#define MYRIAD_DRAWN_VERTEX_GLSL
#include "../../gpu_scene/instances.glsl"
#include "../../gpu_scene/meshlets.glsl"
#include "../../gpu_scene/vertices.glsl"
#include "types.h"

// The same for all vertices of a draw: its first slot, or the instance of a direct draw, and then the kind of draw.
layout(location = 0) in vec2 drawInfo;
uniform usampler2D drawSlots;

struct DrawnVertex {
    uint instance;
    uint corner;
    uint restVertex; // Add the instance's vertex offset.
};

DrawnVertex findDrawnVertex() {
    uint index = uint(gl_VertexIndex);
    uvec2 info = uvec2(drawInfo);
    if (info.y == kDirectDraw)
        return DrawnVertex(info.x, kNoPrimitive, index);
    bool isMeshlet = info.y == kMeshletDraw;
    uvec2 slot = loadEntry(drawSlots, isMeshlet ? index >> kMeshletCornerBits : info.x + uint(gl_InstanceIndex)).xy;
    uint corner = slot.y + (isMeshlet ? index & (1u << kMeshletCornerBits) - 1u : index);
    return DrawnVertex(slot.x, corner, loadCorner(corner).x);
}

#endif

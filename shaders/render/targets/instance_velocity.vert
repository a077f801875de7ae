#version 450
#extension GL_GOOGLE_include_directive : require
#include "../geometry/drawn_vertex.glsl"
#include "targets.glsl"

layout(push_constant) uniform Push {
    uint frameNumber;
};
uniform usampler2D previousInstances;
layout(location = 0) out vec4 previousClip;

vec4 computeOffset(InstanceTransform transform, uint restVertex) {
    return vec4(vec4(loadVertexPosition(restVertex + transform.vertexOffset), 1) * transform.rows, 1);
}

void main() {
    DrawnVertex drawn = findDrawnVertex();
    InstanceTransform current = loadInstanceTransform(targets.space, drawn.instance);
    uint address = kPreviousInstanceEntries * drawn.instance;
    // A direct draw can be of an instance that has not moved.
    bool hasMoved = loadEntry(previousInstances, address + kPreviousInstanceEntries - 1u).x == frameNumber;
    InstanceTransform previous = hasMoved ? loadTransform(previousInstances, address, targets.space) : current;
    gl_Position = targets.view.clipFromOffset * computeOffset(current, drawn.restVertex);
    gl_PointSize = 1.0;
    previousClip = targets.previousClipFromOffset * computeOffset(previous, drawn.restVertex);
}

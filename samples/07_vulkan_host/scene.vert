#version 450
layout(push_constant) uniform Push {
    mat4 clipFromWorld;
};
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec4 meshMaterial;
layout(location = 0) out vec3 smoothNormal;
layout(location = 1) out vec4 material;

invariant gl_Position;

void main() {
    gl_Position = clipFromWorld * vec4(position, 1);
    smoothNormal = meshNormal;
    material = meshMaterial;
}

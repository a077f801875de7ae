#version 450
// Writes what a fragment knows, to as many targets as the profile allows.
layout(location = 0) in vec2 uv;
uniform sampler2D source;
layout(location = 0) out vec4 coordinate;
layout(location = 1) out vec4 sampled;
layout(location = 2) out vec4 facing;
layout(location = 3) out vec4 slope;

void main() {
    coordinate = gl_FragCoord;
    sampled = texture(source, uv);
    facing = vec4(gl_FrontFacing);
    slope = vec4(dFdx(uv), dFdy(uv));
}

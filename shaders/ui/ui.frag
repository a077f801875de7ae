#version 450
// Dear ImGui's colours are sRGB, and it expects them to be blended as they are.
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 insideClip;
layout(location = 0) out vec4 color;
uniform sampler2D image;

void main() {
    vec4 texel = tint * texture(image, uv);
    color = vec4(texel.rgb, 1) * (all(greaterThanEqual(insideClip, vec4(0))) ? texel.a : 0.0);
}

#version 450
layout(local_size_x = 1) in;

uniform sampler2D source;
layout(rgba32f) writeonly uniform image2D result;

void main() {
    ivec2 at = ivec2(gl_WorkGroupID.xy);
    imageStore(result, at, texelFetch(source, at, 0));
}

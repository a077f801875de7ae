#version 450
// Downsamples `source` into `subsampled` by point sampling on a regular grid.
layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D source;
layout(rgba32f) writeonly uniform image2D subsampled;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(subsampled);
    if (all(lessThan(pixel, size)))
        imageStore(subsampled, pixel, texelFetch(source, (2 * pixel + 1) * textureSize(source, 0) / (2 * size), 0));
}

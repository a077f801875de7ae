#ifndef MYRIAD_VOXEL_FACE_OFFSET_GLSL
#define MYRIAD_VOXEL_FACE_OFFSET_GLSL

// Returns a ray origin for `point` on a voxel face: snapped to the face's plane, then offset along `normal`.
vec3 offsetFromFace(vec3 point, vec3 normal) {
    const float kOffset = 1.0 / 256.0;
    return mix(point, floor(point + 0.5) + normal * kOffset, greaterThan(abs(normal), vec3(0.5)));
}

#endif

// A header between these two macros is both C++ and GLSL. Its structs pair every vec3 with a scalar and are a
// multiple of 16 bytes long, so that C++, std140 and std430 lay them out alike.
#ifndef MYRIAD_SHARED_H
#define MYRIAD_SHARED_H

#ifdef __cplusplus
#include <myriad/core/math.h>
#define MYRIAD_SHARED_BEGIN                                                                                            \
    namespace myriad::gpu {                                                                                            \
    using uint = uint32_t;                                                                                             \
    using std::log2;
#define MYRIAD_SHARED_END }
#define MYRIAD_ARRAY(type, name, size) std::array<type, size> name
#define MYRIAD_INLINE inline
#include <array>
#else
#define MYRIAD_SHARED_BEGIN
#define MYRIAD_SHARED_END
#define MYRIAD_ARRAY(type, name, size) type name[size]
#define MYRIAD_INLINE
#endif

#endif

// Includes the traversal method that the shader variant's macro selects.
#if defined(PLAIN_DDA)
#include "methods/plain_dda.glsl"
#elif defined(BRANCHLESS_DDA)
#include "methods/branchless_dda.glsl"
#elif defined(MULTI_DDA)
#include "methods/multi_dda.glsl"
#elif defined(XBRICKMAP)
#include "methods/xbrickmap.glsl"
#elif defined(MANHATTAN_DF)
#include "methods/manhattan_df.glsl"
#elif defined(EUCLIDEAN_DF)
#include "methods/euclidean_df.glsl"
#elif defined(OCTANT_DF)
#include "methods/octant_df.glsl"
#elif defined(ESVO)
#include "methods/esvo.glsl"
#elif defined(TREE64)
#include "methods/tree64.glsl"
#elif defined(BRICK_BVH)
#include "methods/brick_bvh.glsl"
#elif defined(HYBRID_BVH)
#include "methods/hybrid_bvh.glsl"
#else
#include "methods/box_grid.glsl"
#endif

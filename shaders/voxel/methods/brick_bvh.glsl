// A BVH over the tight bounds of bricks, with a DDA inside each brick.
#include "../structures/box_tree.glsl"
#include "../structures/brick_bits.glsl"

bool findInLeaf(inout TraversalState state, uint payload, uvec3 exit) {
    return findInBrick(state, payload, exit);
}

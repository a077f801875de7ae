#pragma once

#include <myriad/trace/binary_tree.h>

namespace myriad {

/// Reinserts the largest subtrees of `tree` where they add the minimum area. Children still follow their parents.
void reinsertSubtrees(BinaryTree& tree);

} // namespace myriad

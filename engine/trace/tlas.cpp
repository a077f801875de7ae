#include <myriad/trace/tlas.h>

#include <myriad/trace/bvh_collapse.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr uint8_t kAllSlots = (1U << gpu::kBvhWidth) - 1;

/// Returns the index of a free element of `elements`, which it appends if `freeList` is empty.
template <class T>
uint32_t takeFreeIndex(std::vector<T>& elements, std::vector<uint32_t>& freeList) {
    if (freeList.empty()) {
        elements.emplace_back();
        return static_cast<uint32_t>(elements.size() - 1);
    }
    const uint32_t index = freeList.back();
    freeList.pop_back();
    return index;
}

/// Returns whether `outer` contains `inner`, which has at least `minAreaRatio` of its area.
bool isCloseFit(const Box& outer, const Box& inner, float minAreaRatio) {
    const Box both = inner | outer;
    return both.min == outer.min && both.max == outer.max && inner.area() >= minAreaRatio * outer.area();
}

/// Moves each side of `box` outwards by `fraction` of its size on that axis.
Box addMargin(const Box& box, float fraction) {
    const vec3 margin = (box.max - box.min) * fraction;
    return {box.min - margin, box.max + margin};
}

} // namespace

Tlas::Tlas(DataPool& records) : records_(records), nodes_(1) {
    markDirty(root_);
}

Tlas::LeafId Tlas::insert(const Box& box, const gpu::BvhRecord& record) {
    const LeafId leaf = takeFreeIndex(leaves_, freeLeaves_);
    leaves_[leaf].record = record;
    leaves_[leaf].box = box;
    pending_.push_back({leaf | kLeafBit, box});
    ++editCount_;
    return leaf;
}

// Moves are scattered over memory. Short loops with prefetches let their cache misses overlap.
void Tlas::applyMoves() {
    // A moving leaf gets a margin, so that most frames change only its record.
    constexpr float kLeafMargin = 1.0F / 8;
    constexpr float kMinLeafAreaRatio = 0.4F;
    for (const Move& move : moves_)
        __builtin_prefetch(&leaves_[move.leaf].link);
    escapedLeaves_.clear();
    for (const Move& move : moves_) {
        Leaf& leaf = leaves_[move.leaf];
        leaf.record = move.record;
        markDirty(move.leaf | kLeafBit);
        if (isCloseFit(leaf.box, move.box, kMinLeafAreaRatio))
            continue;
        leaf.box = addMargin(move.box, kLeafMargin);
        escapedLeaves_.push_back(move.leaf);
        const Node& parent = nodes_[leaf.link.parent];
        __builtin_prefetch(&parent.boxes);
        __builtin_prefetch(&parent.link);
        __builtin_prefetch(&parent.record);
    }
    for (const LeafId index : escapedLeaves_)
        setBox(leaves_[index].link.parent, leaves_[index].link.slot, leaves_[index].box);
    for (const LeafId index : escapedLeaves_)
        refit(leaves_[index].link.parent);
    editCount_ += escapedLeaves_.size();
    moves_.clear();
}

void Tlas::remove(LeafId leaf) {
    freeLeaves_.push_back(leaf);
    ++editCount_;
    // A node that loses its last child is removed too.
    for (uint32_t reference = leaf | kLeafBit;;) {
        Link& link = getLink(reference);
        const uint32_t parent = std::exchange(link.parent, gpu::kNone);
        setBox(parent, link.slot, {});
        nodes_[parent].children[link.slot] = gpu::kNone;
        if (parent == root_ || std::ranges::count(nodes_[parent].children, gpu::kNone) < gpu::kBvhWidth)
            return refit(parent);
        freeNodes_.push_back(parent);
        reference = parent;
    }
}

void Tlas::commit(float padding) {
    applyMoves();
    // A build is both quicker and better than inserting this many.
    if (4 * pending_.size() > leaves_.size() - freeLeaves_.size())
        rebuild();
    for (const Child& leaf : std::exchange(pending_, {}))
        insertLeaf(leaf);
    if (needsRebuild())
        rebuild();
    if (!dirty_.empty())
        upload(padding);
}

Tlas::Link& Tlas::getLink(uint32_t reference) {
    return (reference & kLeafBit) != 0 ? leaves_[reference & ~kLeafBit].link : nodes_[reference].link;
}

void Tlas::markDirty(uint32_t reference) {
    if (!std::exchange(getLink(reference).isDirty, true))
        dirty_.push_back(reference);
}

uint32_t Tlas::allocateNode() {
    return takeFreeIndex(nodes_, freeNodes_);
}

void Tlas::setChild(uint32_t node, uint32_t slot, const Child& child) {
    setBox(node, slot, {});
    nodes_[node].children[slot] = child.reference;
    if (child.reference == gpu::kNone)
        return;
    setBox(node, slot, child.box);
    Link& link = getLink(child.reference);
    link.parent = node;
    link.slot = static_cast<uint8_t>(slot);
    markDirty(child.reference);
}

void Tlas::setBox(uint32_t node, uint32_t slot, const Box& box) {
    Node& parent = nodes_[node];
    if ((parent.children[slot] & kLeafBit) == 0)
        cost_ += double{box.area()} - parent.boxes[slot].area();
    parent.boxes[slot] = box;
    parent.changedSlots |= 1U << slot;
    markDirty(node);
}

void Tlas::refit(uint32_t node) {
    constexpr float kNodeMargin = 1.0F / 32;
    constexpr float kMinNodeAreaRatio = 0.75F;
    for (; node != root_; node = nodes_[node].link.parent) {
        const Link link = nodes_[node].link;
        const Box box = nodes_[node].getBox();
        if (isCloseFit(nodes_[link.parent].boxes[link.slot], box, kMinNodeAreaRatio))
            return;
        setBox(link.parent, link.slot, addMargin(box, kNodeMargin));
    }
}

// Guttman, "R-Trees: A Dynamic Index Structure for Spatial Searching", 1984. The height grows only when the root
// splits.
void Tlas::insertLeaf(Child leaf) {
    uint32_t node = root_;
    for (;;) {
        const Node& current = nodes_[node];
        uint32_t best = gpu::kNone;
        float minCost = std::numeric_limits<float>::infinity();
        for (uint32_t slot = 0; slot < gpu::kBvhWidth; ++slot) {
            // Beside a leaf, the whole union is new area. Within a node, only its growth is.
            const Box& box = current.boxes[slot];
            const float cost = (box | leaf.box).area() - ((current.children[slot] & kLeafBit) != 0 ? 0 : box.area());
            if (current.children[slot] != gpu::kNone && cost < minCost) {
                best = current.children[slot];
                minCost = cost;
            }
        }
        if ((best & kLeafBit) != 0)
            break;
        node = best;
    }

    for (Child child = leaf;;) {
        const auto& children = nodes_[node].children;
        if (const auto slot = static_cast<uint32_t>(std::ranges::find(children, gpu::kNone) - children.begin());
            slot < gpu::kBvhWidth) {
            setChild(node, slot, child);
            return refit(node);
        }
        const uint32_t sibling = split(node, child);
        if (node == root_) {
            root_ = allocateNode();
            setChild(root_, 0, {node, nodes_[node].getBox()});
            ++height_;
        }
        const Link link = nodes_[node].link;
        setBox(link.parent, link.slot, nodes_[node].getBox());
        child = {sibling, nodes_[sibling].getBox()};
        node = link.parent;
    }
}

uint32_t Tlas::split(uint32_t node, const Child& extra) {
    std::array<Child, gpu::kBvhWidth + 1> children{extra};
    for (uint32_t slot = 0; slot < gpu::kBvhWidth; ++slot)
        children[slot + 1] = {nodes_[node].children[slot], nodes_[node].boxes[slot]};

    // Each bit of a mask moves one child. The best pair to move has the lowest SAH cost.
    uint32_t bestMask = 3;
    float minCost = std::numeric_limits<float>::infinity();
    for (uint32_t mask = 0; mask < 1U << children.size(); ++mask) {
        if (std::popcount(mask) != 2)
            continue;
        std::array<Box, 2> boxes;
        for (uint32_t i = 0; i < children.size(); ++i)
            boxes[mask >> i & 1U].include(children[i].box);
        if (const float cost = 3 * boxes[0].area() + 2 * boxes[1].area(); cost < minCost) {
            bestMask = mask;
            minCost = cost;
        }
    }

    const std::array halves{node, allocateNode()};
    std::array<uint32_t, 2> counts{};
    setChild(node, gpu::kBvhWidth - 1, {gpu::kNone, {}});
    for (uint32_t i = 0; i < children.size(); ++i)
        setChild(halves[bestMask >> i & 1U], counts[bestMask >> i & 1U]++, children[i]);
    return halves[1];
}

bool Tlas::needsRebuild() const {
    constexpr double kMaxCostRatio = 1.5;
    constexpr uint32_t kMaxAddedHeight = 4;
    // Waiting for this many edits bounds the amortized cost of each.
    const size_t leafCount = leaves_.size() - freeLeaves_.size();
    return editCount_ > leafCount && (cost_ > kMaxCostRatio * builtCost_ || height_ > builtHeight_ + kMaxAddedHeight ||
                                      nodes_.size() - freeNodes_.size() > leafCount + 1);
}

void Tlas::rebuild() {
    std::vector<Child> leaves = std::exchange(pending_, {});
    for (const Node& node : nodes_)
        for (uint32_t slot = 0; slot < gpu::kBvhWidth; ++slot)
            if (node.children[slot] != gpu::kNone && (node.children[slot] & kLeafBit) != 0)
                leaves.push_back({node.children[slot], node.boxes[slot]});
    std::vector<Box> boxes(leaves.size());
    std::ranges::transform(leaves, boxes.begin(), &Child::box);
    const BinaryTree tree = buildBinaryTree({}, boxes);

    for (const uint32_t reference : std::exchange(dirty_, {}))
        getLink(reference).isDirty = false;
    nodes_.assign(1, {});
    freeNodes_.clear();
    root_ = 0;
    height_ = 1;
    cost_ = 0;
    markDirty(root_);
    if (leaves.size() == 1)
        setChild(root_, 0, leaves[0]);

    struct Task {
        uint32_t binaryNode, node, depth;
    };
    const BvhCollapse collapse(tree);
    for (std::vector<Task> tasks(leaves.size() > 1 ? 1 : 0, {0, root_, 1}); !tasks.empty();) {
        const Task task = tasks.back();
        tasks.pop_back();
        height_ = std::max(height_, task.depth);
        const BvhCollapse::Children children = collapse.getChildren(task.binaryNode);
        for (uint32_t slot = 0; slot < children.count; ++slot) {
            const BinaryNode& child = tree[children.nodes[slot]];
            const uint32_t reference = child.isLeaf() ? leaves[child.item].reference : allocateNode();
            setChild(task.node, slot, {reference, child.box});
            if (!child.isLeaf())
                tasks.push_back({children.nodes[slot], reference, task.depth + 1});
        }
    }
    builtCost_ = cost_;
    builtHeight_ = height_;
    editCount_ = 0;
}

void Tlas::packNode(uint32_t index, float padding) {
    Node& node = nodes_[index];
    // Boxes are stored relative to the centre, which can stay until they drift so far from it that they lose precision.
    const Box box = node.getBox();
    const vec3 drift = glm::abs(box.centre() - glm::uintBitsToFloat(uvec3(node.record.rows[0])));
    if (node.changedSlots == kAllSlots ||
        (!box.empty() && getMaxComponent(drift) > getMaxComponent(box.max - box.min))) {
        node.record = makeNodeRecord(box.empty() ? vec3(0) : box.centre());
        node.changedSlots = kAllSlots;
    }
    node.record.rows[0].w = static_cast<uint32_t>(storage_->first / kRecordEntries) + gpu::kBvhWidth * index;
    for (uint32_t slots = std::exchange(node.changedSlots, 0); slots != 0; slots &= slots - 1)
        setChildBox(node.record, std::countr_zero(slots), node.boxes[std::countr_zero(slots)], padding);
}

void Tlas::upload(float padding) {
    if (const size_t required = nodes_.size() * gpu::kBvhWidth * kRecordEntries;
        !storage_ || required > storage_->count) {
        storage_.reset();
        storage_ = records_.allocate(required + required / 4);
        for (uint32_t node = 0; node < nodes_.size(); ++node)
            markDirty(node);
        for (uint32_t leaf = 0; leaf < leaves_.size(); ++leaf)
            markDirty(leaf | kLeafBit);
    }
    uploadAddresses_.clear();
    uploadRecords_.clear();
    for (const uint32_t reference : dirty_) {
        Link& link = getLink(reference);
        link.isDirty = false;
        const bool isLeaf = (reference & kLeafBit) != 0;
        if (!isLeaf)
            packNode(reference, padding);
        if (link.parent == gpu::kNone)
            continue;
        uploadAddresses_.push_back(static_cast<uint32_t>(storage_->first) +
                                   kRecordEntries * (gpu::kBvhWidth * link.parent + link.slot));
        uploadRecords_.push_back(isLeaf ? leaves_[reference & ~kLeafBit].record : nodes_[reference].record);
    }
    dirty_.clear();

    // A static scene is often one flattened BLAS, whose rays then skip the top level.
    const Node& root = nodes_[root_];
    const uint32_t firstChild = std::ranges::min(root.children);
    const bool isOneLeaf =
        std::ranges::count(root.children, gpu::kNone) == gpu::kBvhWidth - 1 && firstChild >= kLeafBit;
    uploadAddresses_.push_back(gpu::kWorldRoot * kRecordEntries);
    uploadRecords_.push_back(isOneLeaf ? leaves_[firstChild & ~kLeafBit].record : root.record);
    records_.scatter(uploadAddresses_, uploadRecords_);
}

} // namespace myriad

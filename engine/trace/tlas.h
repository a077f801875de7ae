#pragma once

#include <myriad/gpu_scene/data_pool.h>
#include <myriad/trace/bvh_records.h>

namespace myriad {

/// The top-level acceleration structure: a mutable 4-wide BVH whose leaves are instances or the roots of flattened
/// BLASes. A move refits the leaf's ancestors, an insertion splits full nodes as an R-tree does, and only the changed
/// records are uploaded. The tree is rebuilt when those updates have made it too expensive to traverse.
class Tlas {
public:
    using LeafId = uint32_t;

    /// `records` is the pool that holds the BVH, and must outlive this object.
    explicit Tlas(DataPool& records);

    /// Adds a leaf. It cannot be updated or removed until after the next `commit`.
    LeafId insert(const Box& box, const gpu::BvhRecord& record);
    /// Changes a leaf. It cannot be removed until after the next `commit`.
    void update(LeafId leaf, const Box& box, const gpu::BvhRecord& record) { moves_.push_back({leaf, box, record}); }
    void remove(LeafId leaf);

    /// Records the upload of all changes, and of the root at gpu::kWorldRoot. `padding` grows the boxes that changed.
    void commit(float padding);

    /// Returns the maximum number of stack entries that a traversal of the nodes needs.
    uint32_t getStackSize() const { return (gpu::kBvhWidth - 1) * height_; }

private:
    /// A reference to a child is a node's index, a leaf's index with this bit, or gpu::kNone.
    static constexpr uint32_t kLeafBit = 1U << 31U;

    struct Link {
        uint32_t parent = gpu::kNone; ///< None for the root, and for a free or pending element.
        uint8_t slot = 0;
        bool isDirty = false; ///< The element is in `dirty_`.
    };
    struct Leaf {
        gpu::BvhRecord record;
        Link link;
        Box box; ///< The one in its parent.
    };
    /// The records of node `i`'s children are the 4 that start at 4 * i in `storage_`.
    struct alignas(64) Node {
        std::array<Box, gpu::kBvhWidth> boxes;
        Link link;
        uint8_t changedSlots = 0; ///< A bit for each box that `record` does not have yet.
        std::array<uint32_t, gpu::kBvhWidth> children{gpu::kNone, gpu::kNone, gpu::kNone, gpu::kNone};
        gpu::BvhRecord record = makeNodeRecord();

        Box getBox() const { return boxes[0] | boxes[1] | boxes[2] | boxes[3]; }
    };
    struct Child {
        uint32_t reference;
        Box box;
    };

    struct Move {
        LeafId leaf;
        Box box;
        gpu::BvhRecord record;
    };

    void applyMoves();
    Link& getLink(uint32_t reference);
    void markDirty(uint32_t reference);
    uint32_t allocateNode();
    void setChild(uint32_t node, uint32_t slot, const Child& child);
    void setBox(uint32_t node, uint32_t slot, const Box& box);
    /// Updates the boxes from `node` up to the root, as far as they have grown or have shrunk much.
    void refit(uint32_t node);

    void insertLeaf(Child leaf);
    /// Divides the children of a full `node` and `extra` between it and a new node, which it returns.
    uint32_t split(uint32_t node, const Child& extra);
    bool needsRebuild() const;
    void rebuild();
    void packNode(uint32_t index, float padding);
    void upload(float padding);

    DataPool& records_;
    DataPool::Allocation storage_;
    std::vector<Leaf> leaves_;
    std::vector<Node> nodes_;
    std::vector<uint32_t> freeLeaves_, freeNodes_;
    std::vector<Move> moves_;           ///< The updates that `commit` will apply.
    std::vector<LeafId> escapedLeaves_; ///< Those of them that need a new box.
    std::vector<Child> pending_;        ///< Leaves that `commit` will insert.
    std::vector<uint32_t> dirty_;       ///< References to the elements whose records must be uploaded.
    uint32_t root_ = 0;
    uint32_t height_ = 1, builtHeight_ = 1;
    double cost_ = 0, builtCost_ = 0; ///< The SAH cost: the sum of the areas of the nodes below the root.
    size_t editCount_ = 0;            ///< Since the last build.
    std::vector<uint32_t> uploadAddresses_;
    std::vector<gpu::BvhRecord> uploadRecords_;
};

} // namespace myriad

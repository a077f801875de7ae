// A top-down BVH builder. Each node selects the binned split (Wald 2007) with the lowest SAH cost (MacDonald and Booth
// 1990). If the two children would overlap, it also evaluates spatial splits (SBVH: Stich, Friedrich and Dietrich
// 2009).
#include <myriad/trace/binary_tree.h>

#include <myriad/trace/reinsertion.h>

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr int kMaxBins = 32;
constexpr size_t kMinParallelReferences = 1024; // With fewer references, a subtree is built on one thread.
// The overlap, relative to the root's area, above which spatial splits are tried.
constexpr float kMinOverlap = 1e-5F;
constexpr size_t kMaxSplitsPerItem = 1; // On average.
constexpr uint32_t kMaxSahDepth = 48;   // Deeper nodes are split in half, which bounds the depth for any input.

/// A primitive reference: an item, or the part of one that remains after spatial splits.
struct Reference {
    Box box;
    uint32_t item;
};
using References = std::vector<Reference>;

Box computeReferenceBounds(const References& references) {
    Box box;
    for (const Reference& reference : references)
        box.include(reference.box);
    return box;
}

/// A uniform partition of a box into bins along one axis.
struct AxisBinning {
    int axis = 0, count = 0;
    float start = 0, binsPerUnit = 0;

    AxisBinning() = default;
    AxisBinning(const Box& box, int binAxis, int binCount)
        : axis(binAxis), count(binCount), start(box.min[axis]),
          binsPerUnit(static_cast<float>(count) / (box.max[axis] - start)) {}

    bool isValid() const { return std::isfinite(binsPerUnit); }
    int at(const vec3& point) const {
        return std::clamp(static_cast<int>((point[axis] - start) * binsPerUnit), 0, count - 1);
    }
    float getLowerPlane(int bin) const { return start + static_cast<float>(bin) / binsPerUnit; }
};

struct Bin {
    Box box;
    uint32_t entryCount = 0, exitCount = 0; ///< The numbers of references that start and end in this bin.
};
using Bins = std::array<Bin, kMaxBins>;

struct Side {
    Box box;
    float count = 0;

    float cost() const { return box.area() * count; }
};

struct Split {
    float cost = std::numeric_limits<float>::infinity();
    AxisBinning binning;
    int firstRight = 0; ///< The index of the first bin of the right child.
    Side left, right;

    bool isValid() const { return firstRight > 0; }
};

Split findBestBinSplit(const Bins& bins, const AxisBinning& binning) {
    std::array<Side, kMaxBins> rights;
    Side side;
    for (int i = binning.count - 1; i > 0; --i)
        rights[i] = side = {side.box | bins[i].box, side.count + static_cast<float>(bins[i].exitCount)};
    Split best;
    side = {};
    for (int i = 1; i < binning.count; ++i) {
        side = {side.box | bins[i - 1].box, side.count + static_cast<float>(bins[i - 1].entryCount)};
        if (const float cost = side.cost() + rights[i].cost();
            side.count > 0 && rights[i].count > 0 && cost < best.cost)
            best = {cost, binning, i, side, rights[i]};
    }
    return best;
}

/// Returns the lowest-cost split of `box` over all axes. `add` inserts one reference into the bins.
Split findBestSplit(const References& references, const Box& box, const auto& add) {
    std::array<Split, 3> splits;
    const auto tryAxis = [&](int axis) {
        const AxisBinning binning(box, axis, static_cast<int>(std::min<size_t>(4 + references.size() / 2, kMaxBins)));
        if (!binning.isValid())
            return;
        Bins bins;
        for (const Reference& reference : references)
            add(reference, binning, bins);
        splits[axis] = findBestBinSplit(bins, binning);
    };
    if (references.size() >= 8 * kMinParallelReferences)
        tbb::parallel_for(0, 3, tryAxis);
    else
        for (int axis = 0; axis < 3; ++axis)
            tryAxis(axis);
    return std::ranges::min(splits, {}, &Split::cost);
}

using Halves = std::array<References, 2>;

class TreeBuilder {
public:
    TreeBuilder(std::span<const Quad> quads, const References& allReferences)
        : quads_(quads), minOverlapArea_(computeReferenceBounds(allReferences).area() * kMinOverlap) {}

    // NOLINTBEGIN(misc-no-recursion): kMaxSahDepth bounds it.
    /// Appends a subtree over `references` to `tree`, splitting at most `splitBudget` references.
    void build(References references, size_t splitBudget, uint32_t depth, BinaryTree& tree) const {
        const size_t self = tree.size();
        tree.push_back({.box = computeReferenceBounds(references)});
        if (references.size() == 1) {
            tree[self].item = references[0].item;
            return;
        }
        Halves halves = depth < kMaxSahDepth && references.size() > 2
                            ? partitionReferences(references, tree[self].box, splitBudget)
                            : Halves();
        if (halves[0].empty() || halves[1].empty()) {
            const auto middle = references.begin() + std::ssize(references) / 2;
            halves = {References(references.begin(), middle), References(middle, references.end())};
        }
        const size_t count = halves[0].size() + halves[1].size();
        splitBudget -= std::min(splitBudget, count - references.size());
        references = {};

        const size_t leftSplitBudget = splitBudget * halves[0].size() / count;
        const auto buildLeft = [&] { build(std::move(halves[0]), leftSplitBudget, depth + 1, tree); };
        size_t right = 0;
        if (count < kMinParallelReferences) {
            buildLeft();
            right = tree.size();
            build(std::move(halves[1]), splitBudget - leftSplitBudget, depth + 1, tree);
        } else {
            BinaryTree rightSubtree;
            tbb::parallel_invoke(buildLeft, [&] {
                build(std::move(halves[1]), splitBudget - leftSplitBudget, depth + 1, rightSubtree);
            });
            right = tree.size();
            appendSubtree(rightSubtree, tree);
        }
        tree[self].children = {static_cast<uint32_t>(self + 1), static_cast<uint32_t>(right)};
    }
    // NOLINTEND(misc-no-recursion)

private:
    bool canSplit(const Reference& reference) const { return reference.item < quads_.size(); }

    static void appendSubtree(const BinaryTree& subtree, BinaryTree& tree) {
        const auto offset = static_cast<uint32_t>(tree.size());
        for (BinaryNode node : subtree) {
            if (!node.isLeaf())
                node.children = {node.children[0] + offset, node.children[1] + offset};
            tree.push_back(node);
        }
    }

    /// Partitions `references`. One side is empty if no split separates them, as when all centroids are equal.
    Halves partitionReferences(const References& references, const Box& box, size_t splitBudget) const {
        const Split objectSplit = findObjectSplit(references);
        if (splitBudget > 0 &&
            (!objectSplit.isValid() || (objectSplit.left.box & objectSplit.right.box).area() > minOverlapArea_)) {
            if (const Split spatialSplit = findSpatialSplit(references, box); spatialSplit.cost < objectSplit.cost) {
                Halves halves = applySpatialSplit(references, spatialSplit);
                if (!halves[0].empty() && !halves[1].empty() &&
                    halves[0].size() + halves[1].size() <= references.size() + splitBudget)
                    return halves;
            }
        }
        Halves halves = reserveHalves(objectSplit);
        if (objectSplit.isValid())
            for (const Reference& reference : references)
                halves[objectSplit.binning.at(reference.box.centre()) >= objectSplit.firstRight].push_back(reference);
        return halves;
    }

    static Halves reserveHalves(const Split& split) {
        Halves halves;
        halves[0].reserve(static_cast<size_t>(split.left.count));
        halves[1].reserve(static_cast<size_t>(split.right.count));
        return halves;
    }

    static Split findObjectSplit(const References& references) {
        Box centres;
        for (const Reference& reference : references)
            centres.include(reference.box.centre());
        return findBestSplit(references, centres,
                             [](const Reference& reference, const AxisBinning& binning, Bins& bins) {
                                 Bin& bin = bins[binning.at(reference.box.centre())];
                                 bin = {bin.box | reference.box, bin.entryCount + 1, bin.exitCount + 1};
                             });
    }

    Split findSpatialSplit(const References& references, const Box& box) const {
        return findBestSplit(references, box, [this](Reference remainder, const AxisBinning& binning, Bins& bins) {
            const bool whole = !canSplit(remainder);
            const int first = binning.at(whole ? remainder.box.centre() : remainder.box.min);
            const int last = whole ? first : binning.at(remainder.box.max);
            for (int i = first; i < last; ++i) {
                const auto [left, right] = splitReference(remainder, binning.axis, binning.getLowerPlane(i + 1));
                bins[i].box.include(left);
                remainder.box = right;
            }
            bins[last].box.include(remainder.box);
            ++bins[first].entryCount;
            ++bins[last].exitCount;
        });
    }

    /// Splits each reference that straddles the plane, unless moving it to one side costs less (reference unsplitting).
    Halves applySpatialSplit(const References& references, Split split) const {
        Halves halves = reserveHalves(split);
        const AxisBinning& binning = split.binning;
        const auto isRight = [&](const vec3& point) { return binning.at(point) >= split.firstRight; };
        for (const Reference& reference : references) {
            if (!canSplit(reference) || isRight(reference.box.min) == isRight(reference.box.max)) {
                halves[isRight(reference.box.centre())].push_back(reference);
                continue;
            }
            const auto [left, right] = splitReference(reference, binning.axis, binning.getLowerPlane(split.firstRight));
            // The cost of moving the whole reference into `target`, minus the cost of splitting it.
            const auto extraCost = [&](const Side& target, const Side& other) {
                return ((target.box | reference.box).area() - target.box.area()) * target.count - other.box.area();
            };
            const float wholeLeft = extraCost(split.left, split.right);
            const float wholeRight = extraCost(split.right, split.left);
            if (!left.empty() && !right.empty() && std::min(wholeLeft, wholeRight) >= 0) {
                halves[0].push_back({left, reference.item});
                halves[1].push_back({right, reference.item});
                continue;
            }
            const bool toRight = wholeRight < wholeLeft;
            (toRight ? split.right : split.left).box.include(reference.box);
            --(toRight ? split.left : split.right).count;
            halves[toRight].push_back(reference);
        }
        return halves;
    }

    /// Returns the bounds of the parts of `reference` on both sides of `plane` on `axis`.
    std::array<Box, 2> splitReference(const Reference& reference, int axis, float plane) const {
        constexpr std::array<std::array<int, 2>, 5> kEdges{{{0, 1}, {1, 2}, {2, 0}, {3, 1}, {2, 3}}};
        const std::array<vec3, 4>& corners = quads_[reference.item].corners;
        std::array<Box, 2> sides;
        for (const vec3& corner : corners)
            sides[corner[axis] > plane].include(corner);
        for (const auto& [start, end] : kEdges) {
            const vec3& from = corners[start];
            const vec3& to = corners[end];
            if ((from[axis] > plane) == (to[axis] > plane))
                continue;
            vec3 crossing = from + (to - from) * ((plane - from[axis]) / (to[axis] - from[axis]));
            crossing[axis] = plane;
            for (Box& side : sides)
                side.include(crossing);
        }
        for (Box& side : sides)
            side = (side & reference.box).empty() ? Box() : side & reference.box;
        return sides;
    }

    std::span<const Quad> quads_;
    float minOverlapArea_;
};

} // namespace

BinaryTree buildBinaryTree(std::span<const Quad> quads, std::span<const Box> boxes) {
    References allReferences;
    allReferences.reserve(quads.size() + boxes.size());
    for (const Quad& quad : quads)
        allReferences.push_back({quad.box(), static_cast<uint32_t>(allReferences.size())});
    for (const Box& box : boxes)
        allReferences.push_back({box, static_cast<uint32_t>(allReferences.size())});
    BinaryTree tree;
    const TreeBuilder builder(quads, allReferences);
    if (!allReferences.empty())
        builder.build(std::move(allReferences), kMaxSplitsPerItem * quads.size(), 0, tree);
    reinsertSubtrees(tree);
    return tree;
}

} // namespace myriad

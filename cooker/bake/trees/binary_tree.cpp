#include "cooker/bake/trees/binary_tree.hpp"

#include "cooker/bake/trees/corner.hpp"

#include <future>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr int kBins = 16;
/// A large range is binned from about this many of its items. More gives no better tree.
constexpr std::size_t kSample = 1024;
/// From this depth on, ranges are halved, so that no input can make the tree deeper than the
/// runtime's stack.
constexpr unsigned kDeepestHeuristic = 32;
constexpr std::size_t kSmallestTask = 8192;

struct Extent {
    Corner low = Corner::of(splat(kUnlimited)), high = Corner::of(splat(-kUnlimited));

    void add(Corner from, Corner to) {
        low = lower(low, from);
        high = upper(high, to);
    }
    [[nodiscard]] Vec3 size() const { return (high - low).vector(); }
};

struct Summary {
    Extent bounds, centers; // a centre is kept doubled
    std::size_t weight = 0;

    void add(const Item& item) {
        const Corner low = Corner::load(item.low), high = Corner::load(item.high),
                     center = low + high;
        bounds.add(low, high);
        centers.add(center, center);
        weight += item.weight();
    }
};

Summary summarize(std::span<const Item> items) {
    Summary summary;
    for (const Item& item : items)
        summary.add(item);
    return summary;
}

struct Split {
    std::size_t axis = 0;
    float start = 0, scale = 0;
    int bin = 0; ///< The first on the right; 0 when there is no split.
    float cost = kUnlimited;
};

// Its own, not the standard library's, whose order of results differs between versions.
template <class GoesLeft> std::size_t partition(std::span<Item> items, GoesLeft goes_left) {
    std::size_t count = 0;
    for (Item& item : items) { // without a branch, which would be a coin toss
        const Item moved = item;
        item = items[count];
        items[count] = moved;
        count += goes_left(moved) ? 1 : 0;
    }
    return count;
}

class Builder {
public:
    Builder(std::span<Item> items, const LeafEncoder& encoder)
        : all_(items), encoder_(encoder), capacity_(encoder.capacity()) {}

    void build(std::span<Item> items, unsigned depth, unsigned threads,
               std::vector<BinaryNode>& out) const {
        const Summary summary = summarize(items);
        BinaryNode node{{summary.bounds.low.vector(), summary.bounds.high.vector()},
                        static_cast<std::uint32_t>(items.data() - all_.data()),
                        static_cast<std::uint32_t>(items.size())};
        const std::uint32_t group = items[0].group();
        const auto in_first_group = [group](const Item& item) { return item.group() == group; };
        const bool few = summary.weight <= capacity_,
                   mixed = few && !std::ranges::all_of(items, in_first_group);
        if (const std::size_t bytes = few && !mixed ? encoder_.measure(items) : 0; bytes != 0) {
            node.leaf_units =
                static_cast<std::uint32_t>((bytes + format::kUnit - 1) / format::kUnit);
            return out.push_back(node);
        }
        std::size_t middle = 0;
        if (depth < kDeepestHeuristic)
            middle = mixed ? partition(items, in_first_group) : divide(items, summary);
        if (middle == 0 || middle == items.size()) middle = items.size() / 2;

        const std::size_t start = out.size();
        if (threads > 1 && items.size() >= kSmallestTask) {
            // Far more tasks than threads, since the two sides of a split may be very unequal.
            std::vector<BinaryNode> second;
            const unsigned share = depth < 2 ? threads : (threads + 1) / 2;
            auto helper = std::async(std::launch::async | std::launch::deferred, [&] {
                build(items.subspan(middle), depth + 1, share, second);
            });
            build(items.first(middle), depth + 1, share, out);
            helper.get();
            out.insert(out.end(), second.begin(), second.end());
        } else {
            build(items.first(middle), depth + 1, threads, out);
            build(items.subspan(middle), depth + 1, threads, out);
        }
        node.subtree_size = static_cast<std::uint32_t>(out.size() - start + 1);
        out.push_back(node);
    }

private:
    [[nodiscard]] std::size_t divide(std::span<Item> items, const Summary& summary) const {
        const Split split = choose(items, summary);
        if (split.bin == 0) return 0;
        const auto along = [&]<std::size_t Axis>() {
            return partition(items, [&](const Item& item) {
                return (item.low[Axis] + item.high[Axis] - split.start) * split.scale <
                       static_cast<float>(split.bin);
            });
        };
        return split.axis == 0   ? along.operator()<0>()
               : split.axis == 1 ? along.operator()<1>()
                                 : along.operator()<2>();
    }

    [[nodiscard]] Split choose(std::span<const Item> items, const Summary& summary) const {
        struct Bin {
            Extent bounds;
            std::uint32_t weight = 0;
        };
        const int bin_count = static_cast<int>(std::min<std::size_t>(kBins, 4 + items.size() / 4));
        Vec3 scale;
        for (std::size_t axis = 0; axis < 3; ++axis)
            if (const float size = summary.centers.size()[axis]; size > 1e-30F)
                scale[axis] = (static_cast<float>(bin_count) - 0.01F) / size;
        std::array<std::array<Bin, kBins>, 3> bins;
        const Corner scales = Corner::of(scale);
        const std::size_t step = items.size() / kSample | 1;
        for (std::size_t i = 0; i < items.size(); i += step) {
            const Corner low = Corner::load(items[i].low), high = Corner::load(items[i].high);
            const auto which = ((low + high - summary.centers.low) * scales).truncated();
            for (std::size_t axis = 0; axis < 3; ++axis) {
                Bin& bin = bins[axis][static_cast<std::size_t>(which[axis])];
                bin.bounds.add(low, high);
                bin.weight += items[i].weight();
            }
        }
        // A leaf costs the same to test however full it is, so weights count in whole leaves.
        const auto cost_of = [&](const Bin& side) {
            const std::uint32_t leaves = (side.weight + capacity_ - 1) / capacity_;
            return half_area(side.bounds.size()) * static_cast<float>(leaves);
        };
        const auto grow = [](Bin& side, const Bin& bin) {
            side.bounds.add(bin.bounds.low, bin.bounds.high);
            side.weight += bin.weight;
        };
        Split best;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            std::array<float, kBins> right_costs{};
            Bin left, right;
            for (auto bin = static_cast<std::size_t>(bin_count) - 1; bin > 0; --bin) {
                grow(right, bins[axis][bin]);
                right_costs[bin] = right.weight == 0 ? kUnlimited : cost_of(right);
            }
            for (int bin = 1; bin < bin_count; ++bin) {
                grow(left, bins[axis][static_cast<std::size_t>(bin - 1)]);
                const float cost = left.weight == 0
                                       ? kUnlimited
                                       : cost_of(left) + right_costs[static_cast<std::size_t>(bin)];
                if (cost < best.cost)
                    best = {axis, summary.centers.low.vector()[axis], scale[axis], bin, cost};
            }
        }
        return best;
    }

    std::span<Item> all_;
    const LeafEncoder& encoder_;
    std::uint32_t capacity_;
};

} // namespace

std::vector<BinaryNode> build_binary_tree(std::span<Item> items, const LeafEncoder& encoder,
                                          unsigned threads) {
    std::vector<BinaryNode> nodes;
    nodes.reserve(items.size() * 6 / std::max(encoder.capacity(), 3U));
    Builder(items, encoder).build(items, 0, threads, nodes);
    return nodes;
}

} // namespace levelcook

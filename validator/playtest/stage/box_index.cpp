#include "validator/playtest/stage/box_index.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr float kBinSize = 8; // metres
/// A box that spans more is tested against every query.
constexpr float kMostBinsOfABox = 256;

float bins_spanned(const Bounds& box) {
    const Vec3 counts = box.size() / kBinSize + splat(1.0F);
    return counts.x * counts.y * counts.z;
}

template <class Visit> void for_each_bin(const Bounds& box, Visit visit) {
    const LatticeKey low = lattice_key(box.min, kBinSize);
    const LatticeKey high = lattice_key(box.max, kBinSize);
    for (std::int32_t z = low[2]; z <= high[2]; ++z)
        for (std::int32_t y = low[1]; y <= high[1]; ++y)
            for (std::int32_t x = low[0]; x <= high[0]; ++x)
                visit(LatticeKey{x, y, z});
}

} // namespace

void BoxIndex::add(const Bounds& box) {
    const auto number = static_cast<std::uint32_t>(boxes_.size());
    boxes_.push_back(box);
    if (box.empty()) return;

    if (bins_spanned(box) > kMostBinsOfABox) {
        huge_.push_back(number);
    } else {
        for_each_bin(box, [&](const LatticeKey& key) { bins_[key].push_back(number); });
    }
}

std::vector<std::uint32_t> BoxIndex::overlapping(const Bounds& box) const {
    std::vector<std::uint32_t> found;
    if (box.empty()) return found;
    const auto consider = [&](std::uint32_t number) {
        if (overlap(boxes_[number], box)) found.push_back(number);
    };

    // A lookup costs about as much as this many tests.
    constexpr float kTestsInALookup = 16;
    if (bins_spanned(box) * kTestsInALookup >= static_cast<float>(boxes_.size())) {
        for (std::size_t number = 0; number < boxes_.size(); ++number)
            consider(static_cast<std::uint32_t>(number));
        return found;
    }

    std::ranges::for_each(huge_, consider);
    for_each_bin(box, [&](const LatticeKey& key) {
        if (const auto bin = bins_.find(key); bin != bins_.end())
            std::ranges::for_each(bin->second, consider);
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace levelcook

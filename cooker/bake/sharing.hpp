#pragma once

// --shared-assets. What goes into a shared pack depends on the prop or the image alone, and never
// on which levels use it. So each level is still cooked by itself.

#include "validator/base/digest_value.hpp"

#include <levelpack/pack.hpp>

#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct BakedSharedPack {
    Digest id{}; ///< Of its bytes.
    std::string bytes{};
};

std::vector<Digest> ids_of(std::span<const BakedSharedPack> packs);
/// From the output folder.
std::string file_of_shared_pack(const Digest& id);

struct SplitPack {
    std::string rest;
    std::vector<BakedSharedPack> shared;
};

/// Moves each asset's meshes and tree to one shared pack, and each image to another.
SplitPack split_off_shared(const levelpack::Pack& whole);

} // namespace levelcook

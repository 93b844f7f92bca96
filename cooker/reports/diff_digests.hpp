#pragma once

// Digests that are equal in any two packs for things that are the same.

#include "cooker/hash/digest.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/table.hpp>

namespace levelcook::diff {

/// Of the meshes, their places, their colours and their images, whatever the order of the draws.
Digest digest_of_look(const levelpack::Pack& pack, levelpack::Table<levelpack::Draw> draws);

Digest digest_of_place(const levelpack::Transform& transform);

} // namespace levelcook::diff

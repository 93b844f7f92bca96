#pragma once

// What a pack holds for gameplay, in a few words each. `inspect` prints them, and `diff` compares
// them, so that a change too small to show is none.

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>
#include <levelpack/pack.hpp>

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

/// Each of its flags, by name.
std::array<std::pair<std::string_view, bool>, 7> meanings_of(const levelpack::Mark& mark);

std::string in_words(const levelpack::Pack& pack, const levelpack::Body& body);
std::string in_words(const levelpack::Pack& pack, const levelpack::Mark& mark);
std::string in_words(const levelpack::Pack& pack, const levelpack::Path& path);
std::string in_words(const levelpack::Pack& pack, const levelpack::Spawn& spawn);
std::string in_words(const levelpack::Pack& pack, const levelpack::Light& light);
std::string in_words(const levelpack::Pack& pack, const levelpack::Camera& camera);
std::string in_words(const levelpack::PlayerBody& player);

} // namespace levelcook

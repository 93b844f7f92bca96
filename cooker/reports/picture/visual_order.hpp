#pragma once

#include <string>
#include <string_view>

namespace levelcook::picture {

/// The letters of a name as they are drawn, from left to right: Hebrew and Arabic words are turned
/// round, and Arabic letters take the forms that join them.
std::u32string in_visual_order(std::string_view name);

} // namespace levelcook::picture

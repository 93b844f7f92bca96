#pragma once

// Text on the canvas, in DejaVu Sans. A letter that the font lacks is an empty box.

#include "cooker/reports/picture/canvas.hpp"

#include <string>
#include <string_view>

namespace levelcook::picture {

/// In samples.
float width_of_words(std::string_view words);

/// Over everything. `middle` is half way up a capital.
void write_words(Canvas& canvas, float left, float middle, std::string_view words, Rgb color);

/// A name that leaves room for others: a long one loses its middle.
std::string shortened(std::string_view name);

} // namespace levelcook::picture

#pragma once

// What an image file is, and whether it is whole. No pixel is decoded, so this costs little.

#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

/// Such as `image/png`. A TGA has no signature, so there the name decides.
std::string_view media_type_of(std::string_view bytes, std::string_view name);

/// Such as "is cut short". Nothing for a sound file, or one of a format that is not looked into.
std::optional<std::string> fault_of_image(std::string_view bytes, std::string_view name);

} // namespace levelcook

#pragma once

#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace levelcook::obj {

/// Reads the corners of faces, lines and points: `1`, `1/2`, `1//3` or `1/2/3`. Numbers count from
/// 1, and a negative one counts back from the latest entry of its list.
class CornerReader {
public:
    /// `vertices` grows as the file is read.
    CornerReader(const Source& source, const Vertices& vertices)
        : source_(source), vertices_(vertices) {}

    Corner read(std::string_view word);

    /// Refuses the model if a corner is past the end of a list. This waits for the end of the file,
    /// since a face may come before its vertices.
    void check_ranges() const;

private:
    /// The corner that reaches farthest into one list.
    struct Farthest {
        std::size_t number = 0; ///< From 1.
        std::string_view word{};
    };

    std::uint32_t resolve(std::string_view word, std::string_view digits, std::size_t list_size,
                          Farthest& farthest) const;
    void check_range(const Farthest& farthest, std::string_view noun, std::size_t list_size) const;

    const Source& source_;
    const Vertices& vertices_;
    Farthest farthest_position_;
    Farthest farthest_uv_;
    Farthest farthest_normal_;
};

} // namespace levelcook::obj

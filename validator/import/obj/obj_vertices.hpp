#pragma once

// The statements that add to an OBJ file's lists. Each function takes a line's keyword, to point
// at, and the rest of that line.

#include "validator/import/model.hpp"
#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"

#include <cstdint>
#include <string_view>

namespace levelcook::obj {

/// `v x y z`, perhaps with a colour.
void read_position(const Source& source, std::string_view keyword, std::string_view rest,
                   Vertices& vertices);
/// `vt u v`, where V may be left out.
void read_uv(const Source& source, std::string_view keyword, std::string_view rest,
             Vertices& vertices);
/// `vn x y z`.
void read_normal(const Source& source, std::string_view keyword, std::string_view rest,
                 Vertices& vertices);

/// Once the whole file is read. White for a vertex that states none.
Color color_of(const Vertices& vertices, std::uint32_t position);

} // namespace levelcook::obj

#pragma once

#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"

namespace levelcook::obj {

/// Adds a node and a mesh of triangles to the model for each object.
void add_objects(const Source& source, const Contents& contents);

} // namespace levelcook::obj

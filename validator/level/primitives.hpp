#pragma once

#include "validator/import/model.hpp"

#include <string_view>

namespace levelcook {

/// One of a scene's built-in shapes, in a unit cube around the origin with Y up:
/// `cube`, `sphere`, `cylinder`, `plane`, `pyramid`, `ramp` or `wall`.
ModelMesh make_primitive(std::string_view shape);

/// Along Y. `length` is that of the straight part.
ModelMesh make_capsule(float radius, float length);

} // namespace levelcook

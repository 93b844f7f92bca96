#pragma once

#include "validator/import/import_context.hpp"

namespace levelcook {

/// Reports `context.lost_looks`, and a texture whose UV map a pack lacks, with the objects that
/// they affect. Materials that lose the same are reported together.
void report_lost_looks(ImportContext& context);

} // namespace levelcook

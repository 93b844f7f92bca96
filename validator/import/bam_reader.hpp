#pragma once

#include "validator/import/converter.hpp"

#include <string>

namespace levelcook {

/// Of the Panda3D that would convert a `.bam`, or "none". It is an input of such a cook, so the
/// cache asks.
std::string panda_version(RunConverter run_converter);

} // namespace levelcook

#pragma once

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"

#include <string>
#include <string_view>

namespace levelcook {

/// Reports a break of one of the rules F1 to F20, with the rule's name before the message.
void report_fps_rule(Diagnostics& out, Code rule, Location where, std::string_view message,
                     std::string help);

} // namespace levelcook

#include "validator/scene_text/fps_findings.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"

#include <fmt/format.h>

#include <cassert>
#include <utility>

namespace levelcook {
namespace {

constexpr int fps_rule_number(Code rule) {
    return static_cast<int>(rule) - static_cast<int>(Code::fps_1) + 1;
}
static_assert(fps_rule_number(Code::fps_20) == 20, "codes.def must keep the fps rules in a row");

} // namespace

void report_fps_rule(Diagnostics& out, Code rule, Location where, std::string_view message,
                     std::string help) {
    assert(rule >= Code::fps_1 && rule <= Code::fps_20);
    out.add(rule, std::move(where), fmt::format("F{}: {}", fps_rule_number(rule), message),
            std::move(help));
}

} // namespace levelcook

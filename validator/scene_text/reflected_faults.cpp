#include "validator/scene_text/reflected_faults.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/fps_findings.hpp"

#include <fmt/format.h>

#include <utility>

namespace levelcook {

void ReflectedFaults::refuse_root(Location where, std::string message, std::string help) {
    refuse_under(Code::fps_4, std::move(where), std::move(message), std::move(help));
}

void ReflectedFaults::refuse(Location where, std::string message, std::string help) {
    refuse_under(Code::fps_5, std::move(where), std::move(message), std::move(help));
}

void ReflectedFaults::report(const Entity& entity, Lapse lapse) {
    Location where = lapse.where.about(entity.name);
    if (is_strict()) {
        refuse(std::move(where), std::move(lapse.problem), std::move(lapse.help));
    } else {
        std::string message = fmt::format("{}, so {}", lapse.problem, lapse.outcome);
        out_.add(lapse.code, std::move(where), std::move(message), std::move(lapse.help));
    }
}

void ReflectedFaults::refuse_under(Code strict_rule, Location where, std::string message,
                                   std::string help) {
    refused_ = true;
    if (is_strict()) {
        report_fps_rule(out_, strict_rule, std::move(where), message, std::move(help));
    } else {
        out_.add(Code::scene_invalid, std::move(where), std::move(message), std::move(help));
    }
}

} // namespace levelcook

#include "validator/base/diagnostics.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/unicode.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace levelcook {

using namespace levelpack;

namespace {

std::optional<Severity> override_in(const Overrides& overrides, Code code) {
    const auto found = overrides.find(code);
    if (found == overrides.end()) return std::nullopt;
    return found->second;
}

} // namespace

std::string_view name_of(Severity severity) {
    switch (severity) {
    case Severity::allowed: return "allowed";
    case Severity::note: return "note";
    case Severity::warning: return "warning";
    case Severity::error: return "error";
    }
    return {};
}

Location Location::about(std::string_view object, std::optional<Vec3> at) const {
    Location result = *this;
    result.node = object;
    result.position = at && is_finite(*at) ? at : std::nullopt;
    return result;
}

std::string place_of(const Location& where, std::string_view prefix) {
    std::string place;
    if (!where.file.empty()) place = text::printable(std::string(prefix) + where.file);
    if (where.line > 0) place += fmt::format(":{}:{}", where.line, std::max(where.column, 1));
    return place;
}

std::string render_line(const Diagnostic& diagnostic) {
    std::string line = place_of(diagnostic.where, "");
    if (!line.empty()) line += ": ";
    line += text::printable(diagnostic.message);
    if (!diagnostic.help.empty()) line += "; " + text::printable(diagnostic.help);
    return line;
}

SourceFindings problem_with(std::string subject, Code code, std::string message, std::string help) {
    const Diagnostic problem{.code = code, .message = std::move(message), .help = std::move(help)};
    return {.source = std::move(subject), .diagnostics = {problem}};
}

Severity Policy::severity(Code code, std::string_view object) const {
    const CodeInfo& info = info_of(code);
    if (!info.can_be_lowered()) return Severity::error;

    if (const auto chosen = override_in(of_command_line, code)) return *chosen;
    if (const auto of_object = of_objects.find(composed_form(object));
        of_object != of_objects.end()) {
        if (const auto chosen = override_in(of_object->second, code)) return *chosen;
    }
    if (const auto chosen = override_in(of_source, code)) return *chosen;

    if (info.kind == CodeClass::note) return Severity::note;
    if (info.kind == CodeClass::recoverable && !lenient) return Severity::error;
    return Severity::warning;
}

void Diagnostics::add(Code code, Location where, std::string message, std::string help) {
    add(Diagnostic{code, std::move(where), std::move(message), std::move(help)});
}

void Diagnostics::add(Code code, Location where, std::string message, Advice advice) {
    add(Diagnostic{.code = code,
                   .where = std::move(where),
                   .message = std::move(message),
                   .help = std::move(advice.help),
                   .fix = std::move(advice.fix)});
}

void Diagnostics::meet(std::string_view object) {
    if (policy_.of_objects.empty()) return;
    std::string name = composed_form(object);
    if (policy_.of_objects.contains(name)) objects_met_.insert(std::move(name));
}

bool Diagnostics::is_meant(const Diagnostic& found) const {
    const bool stands_for_others = found.omitted > 0; // which are not there to be judged
    return is_meant_ && !stands_for_others && is_meant_(found);
}

bool Diagnostics::is_silenced(const Diagnostic& found) const {
    return policy_.severity(found.code, found.where.node) == Severity::allowed || is_meant(found);
}

void Diagnostics::add(const Diagnostic& found) {
    meet(found.where.node);
    if (is_silenced(found)) return;

    const Severity severity = policy_.severity(found.code, found.where.node);
    if (severity == Severity::error) ++errors_;

    Tally& tally = tallies_[{found.code, severity}];
    ++tally.count;
    if (tally.count > kMostHeld) {
        found_[tally.last_kept].omitted += 1 + found.omitted;
        return;
    }
    tally.last_kept = found_.size();
    found_.push_back(found);
    found_.back().severity = severity;
}

void Diagnostics::accept(std::function<bool(const Diagnostic&)> is_meant) {
    is_meant_ = std::move(is_meant);
    tallies_.clear();
    errors_ = 0;
    for (const Diagnostic& each : std::exchange(found_, {}))
        add(each);
}

std::vector<Diagnostic> Diagnostics::sorted(std::size_t most_of_one_code) const {
    const auto place = [](const Diagnostic& each) {
        return std::tie(each.where.file, each.where.line, each.where.column);
    };
    std::vector<Diagnostic> result;
    std::map<std::pair<Code, Severity>, Tally> shown;
    for (const Diagnostic& each : found_) {
        Tally& tally = shown[{each.code, each.severity}];
        ++tally.count;
        if (tally.count > most_of_one_code) {
            result[tally.last_kept].omitted += 1 + each.omitted;
        } else {
            tally.last_kept = result.size();
            result.push_back(each);
        }
    }
    std::ranges::stable_sort(result, {}, place);
    return result;
}

} // namespace levelcook

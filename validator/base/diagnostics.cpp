#include "validator/base/diagnostics.hpp"

#include <algorithm>
#include <tuple>

namespace levelcook {

using namespace levelpack;

std::string_view name_of(Severity severity) {
    constexpr std::array<std::string_view, 4> names{"allowed", "note", "warning", "error"};
    return names.at(static_cast<std::size_t>(severity));
}

Location Location::about(std::string_view object, std::optional<Vec3> at) const {
    Location result = *this;
    result.node = object;
    result.position = at && is_finite(*at) ? at : std::nullopt;
    return result;
}

std::string place_of(const Location& where, std::string_view prefix) {
    std::string place = where.file.empty() ? "" : text::printable(std::string(prefix) + where.file);
    if (where.line > 0) place += fmt::format(":{}:{}", where.line, std::max(where.column, 1));
    return place;
}

std::string render_line(const Diagnostic& diagnostic) {
    const std::string place = place_of(diagnostic.where, "");
    return (place.empty() ? "" : place + ": ") + text::printable(diagnostic.message) +
           (diagnostic.help.empty() ? "" : "; " + text::printable(diagnostic.help));
}

Severity Policy::severity(Code code, std::string_view object) const {
    const CodeInfo& info = info_of(code);
    if (!info.can_be_lowered()) return Severity::error;
    const auto of_object = of_objects.find(object);
    for (const Overrides* overrides :
         {&of_command_line, of_object == of_objects.end() ? &of_source : &of_object->second,
          &of_source})
        if (const auto found = overrides->find(code); found != overrides->end())
            return found->second;
    if (info.kind == CodeClass::note) return Severity::note;
    return info.kind == CodeClass::recoverable && !lenient ? Severity::error : Severity::warning;
}

void Diagnostics::add(Code code, Location where, std::string message, std::string help) {
    add(Diagnostic{code, std::move(where), std::move(message), std::move(help)});
}

void Diagnostics::add(const Diagnostic& found) {
    const Severity severity = policy_.severity(found.code, found.where.node);
    if (severity == Severity::allowed) return;
    if (severity == Severity::error) ++errors_;
    Tally& tally = tallies_[{found.code, severity}];
    if (++tally.count > kMostOfOneCode) {
        found_[tally.last].omitted += 1 + found.omitted;
        return;
    }
    tally.last = found_.size();
    found_.emplace_back(found).severity = severity;
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    std::vector<Diagnostic> result = found_;
    std::ranges::stable_sort(result, {}, [](const Diagnostic& d) {
        return std::tie(d.where.file, d.where.line, d.where.column);
    });
    return result;
}

} // namespace levelcook

#include "cooker/cli/commentary.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/job/archived.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "cooker/reports/findings.hpp"
#include "cooker/reports/routes.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

SourceFindings findings_of(const Task& task, const Outcome& outcome) {
    return {task.source.label(), prefix_of(task.source.root), outcome.diagnostics};
}

void Commentary::tell(SourceFindings findings) {
    // A finding about a shared prop comes back with every level that uses it.
    std::erase_if(findings.diagnostics, [&](const Diagnostic& each) {
        const bool is_new = told_.insert(digest_of_all(findings.root_prefix, each)).second;
        return !is_new;
    });
    for (const Diagnostic& each : findings.diagnostics)
        findings_[each.severity] += 1 + each.omitted;

    if (output_.format == Format::github) {
        print(render_github(from_repository(std::move(findings))));
    } else {
        print(render_text(findings, output_.color, output_.verbose));
    }
}

void Commentary::tell(const Task& task, const Outcome& outcome) {
    tell(findings_of(task, outcome));
    ++sources_[outcome.status];
    const bool says_why = output_.verbose || outcome.is_restored;
    if (outcome.status == Status::cached && !says_why) return;

    const std::filesystem::path source =
        resolved(task.source.root) / platform::from_utf8(task.source.path);
    std::string line = fmt::format("{:>7} {}", name_of(outcome.status), shown_path(source));
    if (line.ends_with('/')) line.pop_back();
    const bool has_pack = outcome.status == Status::cooked || outcome.status == Status::cached;
    if (has_pack)
        line += fmt::format(" -> {} ({})", shown_path(task.pack), byte_size(outcome.pack_size));
    if (says_why && !outcome.story.empty()) line += ": " + outcome.story;
    say(line);
    if (outcome.play) say(fmt::format("{:>7} {}", "", describe(*outcome.play)));
}

void Commentary::summarize(const CookedProject& project, std::chrono::duration<double> taken) {
    for (const SourceFindings& problem : project.problems)
        tell(problem);
    for (const std::filesystem::path& pack : project.removed)
        say(fmt::format("removed {}, whose source is gone", shown_path(pack)));

    std::string sources;
    for (const auto& [status, count] : sources_) {
        if (!sources.empty()) sources += ", ";
        sources += fmt::format("{} {}", count, name_of(status));
    }
    if (sources.empty()) sources = "nothing cooked";

    std::string findings;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        if (findings_[severity] == 0) continue;
        findings += findings.empty() ? "; " : ", ";
        findings += count_of(findings_[severity], name_of(severity));
    }
    if (warnings_fail_ && findings_[Severity::warning] > 0) findings += ", and warnings are denied";
    say(fmt::format("{}{} ({:.2f} s)", sources, findings, taken.count()));
}

// GitHub's runner would obey a line that starts with "::" or holds "##[", and a path is the user's
// text. No line here starts with a path.
void Commentary::say(const std::string& line) const {
    constexpr std::string_view kCommandMark = "##[";
    std::string shown = text::printable(line);
    if (output_.format == Format::github) {
        for (auto at = shown.find(kCommandMark); at != std::string::npos;
             at = shown.find(kCommandMark, at))
            shown.replace(at, kCommandMark.size(), "## [");
    }
    print(shown + "\n");
}

} // namespace levelcook

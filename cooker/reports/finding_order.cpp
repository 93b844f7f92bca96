#include "cooker/reports/finding_order.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/unicode.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace levelcook {

std::vector<Diagnostic> gravest_first(std::vector<Diagnostic> findings) {
    std::map<Code, std::size_t> rank_of_code;
    for (const Diagnostic& each : findings)
        rank_of_code.try_emplace(each.code, rank_of_code.size());

    std::ranges::stable_sort(findings, {}, [&](const Diagnostic& each) {
        return std::pair(-static_cast<int>(each.severity), rank_of_code.at(each.code));
    });
    return findings;
}

std::size_t FindingGroup::count() const {
    std::size_t total = 0;
    for (const Diagnostic& each : findings)
        total += 1 + each.omitted;
    return total;
}

std::vector<FindingGroup> groups_of(std::span<const Diagnostic> findings) {
    std::vector<FindingGroup> groups;
    std::size_t first = 0;
    for (std::size_t end = 1; end <= findings.size(); ++end) {
        const bool goes_on = end < findings.size() && findings[end].code == findings[first].code &&
                             findings[end].severity == findings[first].severity;
        if (goes_on) continue;
        groups.push_back({first + 1, findings.subspan(first, end - first)});
        first = end;
    }
    return groups;
}

bool is_about_the_level(const Diagnostic& finding) {
    const Location& where = finding.where;
    const bool is_in_text = where.line != 0;
    const bool is_in_level_model = fold_case(file_name_of(where.file)).starts_with("level_model");
    return is_in_text || is_in_level_model || is_from_playtest(finding);
}

bool is_from_playtest(const Diagnostic& finding) {
    return info_of(finding.code).name.starts_with("play-");
}

} // namespace levelcook

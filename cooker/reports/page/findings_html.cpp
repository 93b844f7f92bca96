#include "cooker/reports/page/findings_html.hpp"

#include "cooker/reports/finding_order.hpp"
#include "cooker/reports/page/plan.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"

#include <set>

namespace levelcook::page {
namespace {

/// A longer group starts folded, so that it does not bury the next.
constexpr std::size_t kMostInAnOpenGroup = 8;

std::string file_of(std::string_view source, const Diagnostic& finding) {
    return finding.where.file.empty() ? std::string(source) : place_of(finding.where, "");
}

Html heading_of(const FindingGroup& group) {
    const Diagnostic& first = group.findings.front();
    return html("<code>{}</code> {}", info_of(first.code).name,
                count_of(group.count(), name_of(first.severity)));
}

Html entry_of(std::string_view source, const Diagnostic& finding, std::size_t number,
              bool has_sight) {
    const std::string id = id_of_finding(number);
    Html entry = html(R"(<li class="entry" id="{}"><b class="badge">{}</b>)", id, number);
    entry += has_sight ? html(R"(<a class="sight" href="#{}">{}</a>)", id, finding.message)
                       : html("<p>{}</p>", finding.message);
    if (!finding.help.empty()) entry += html("<p class=\"help\">{}</p>", finding.help);
    entry += html("<p class=\"file\">{}</p>", file_of(source, finding));
    if (!finding.where.excerpt.empty()) entry += html("<pre>{}</pre>", finding.where.excerpt);
    entry.markup += "</li>\n";
    return entry;
}

} // namespace

Html verdict_of(bool has_passed, std::span<const Diagnostic> findings) {
    Html verdict = has_passed ? html(R"(<strong class="pill passed">The cook passed</strong>)")
                              : html(R"(<strong class="pill error">The cook failed</strong>)");
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        std::size_t count = 0;
        for (const Diagnostic& each : findings)
            count += each.severity == severity ? 1 + each.omitted : 0;
        if (count > 0) verdict += html(" <span>{}</span>", count_of(count, name_of(severity)));
    }
    return html("<p class=\"verdict\">{}</p>", verdict);
}

Html finding_list(std::string_view source, std::span<const Diagnostic> findings,
                  const HasSight& has_sight) {
    if (findings.empty()) return html("<p>Nothing was found wrong.</p>");

    Html all;
    std::set<Code> linked_codes;
    for (const FindingGroup& group : groups_of(findings)) {
        Html entries;
        std::size_t number = group.first_number;
        for (const Diagnostic& finding : group.findings) {
            entries += entry_of(source, finding, number, has_sight(id_of_finding(number)));
            ++number;
        }
        if (group.count() > group.findings.size())
            entries += html("<li>A cook keeps no more than these {} of one code.</li>",
                            group.findings.size());

        const Diagnostic& first = group.findings.front();
        const bool is_first_of_code = linked_codes.insert(first.code).second;
        const Html id = is_first_of_code ? html(" id=\"{}\"", info_of(first.code).name) : Html();
        const bool is_open = group.findings.size() <= kMostInAnOpenGroup;
        all +=
            html("<details class=\"group {}\"{}{}><summary>{}</summary><ol>\n{}</ol></details>\n",
                 name_of(first.severity), id, is_open ? " open" : "", heading_of(group), entries);
    }
    return all;
}

Html finding_digest(std::string_view source, std::span<const Diagnostic> findings,
                    std::string_view address) {
    Html all;
    for (const FindingGroup& group : groups_of(findings)) {
        const auto linked = [&](std::size_t number, std::string_view words) {
            if (address.empty()) return html("{}", words);
            return html(R"(<a href="{}#{}">{}</a>)", address, id_of_finding(number), words);
        };

        Html entries;
        if (group.findings.size() > kMostInAnOpenGroup && !address.empty()) {
            entries = html("<li>{}</li>", linked(group.first_number, "See them on its page"));
        } else {
            for (std::size_t i = 0; i < group.findings.size(); ++i)
                entries += html(R"(<li>{} <span class="file">{}</span></li>)",
                                linked(group.first_number + i, group.findings[i].message),
                                file_of(source, group.findings[i]));
        }
        all += html("<div class=\"group {}\"><h3>{}</h3><ul>{}</ul></div>\n",
                    name_of(group.findings.front().severity), heading_of(group), entries);
    }
    return all;
}

} // namespace levelcook::page

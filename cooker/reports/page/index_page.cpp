#include "cooker/reports/page/index_page.hpp"

#include "cooker/job/job.hpp"
#include "cooker/reports/escape.hpp"
#include "cooker/reports/finding_order.hpp"
#include "cooker/reports/pack_facts.hpp"
#include "cooker/reports/page/findings_html.hpp"
#include "cooker/reports/page/html.hpp"
#include "cooker/reports/routes.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/gameplay.hpp>

#include <algorithm>

namespace levelcook::page {
namespace {

/// The dot keeps a name with a colon from being read as a scheme.
std::string address_of(const IndexEntry& level) {
    return level.page.empty() ? "" : "./" + escape_uri(level.page);
}

Html link_to(const IndexEntry& level, std::string_view words) {
    if (level.page.empty()) return html("{}", words);
    return html(R"(<a href="{}">{}</a>)", address_of(level), words);
}

Html exits_of(const IndexEntry& level, std::span<const IndexEntry> levels) {
    if (level.facts.exits.empty()) return {};

    Html rows;
    for (const Exit& exit : level.facts.exits) {
        const auto target = std::ranges::find(levels, exit.target, &IndexEntry::pack_name);
        const Html named =
            target == levels.end() ? html("{}", exit.target) : link_to(*target, exit.target);
        const std::string spawn = exit.arrive.empty() ? "" : ", at " + quote(exit.arrive);
        rows += html("<li>{} leads to {}{}</li>", quote(exit.name), named, spawn);
    }
    return html("<div class=\"group goals\"><h3>Exits</h3><ul>{}</ul></div>\n", rows);
}

Html card_of(const IndexEntry& level, std::span<const IndexEntry> levels) {
    const LevelFacts& facts = level.facts;
    Html card =
        html("<h2>{}</h2>", link_to(level, facts.title.empty() ? level.source : facts.title));
    card += verdict_of(facts.has_passed, level.findings);
    if (!facts.title.empty()) card += html("<p class=\"file\">{}</p>", level.source);
    if (!facts.playtest.empty()) card += html("<p>In the playtest, {}.</p>", facts.playtest);
    card += finding_digest(level.source, gravest_first(level.findings), address_of(level));
    card += exits_of(level, levels);
    return html("<article>{}</article>\n", card);
}

} // namespace

LevelFacts facts_of(const levelpack::Pack* pack, const JobResult& result) {
    LevelFacts facts{.has_passed = result.succeeded};
    if (result.play) facts.playtest = describe(*result.play);
    if (pack == nullptr) return facts;

    facts.title = title_of(*pack);
    for (const levelpack::Mark& mark : pack->marks()) {
        if (mark.exit.empty()) continue;
        facts.exits.push_back(
            {std::string(mark.name), std::string(mark.exit), std::string(mark.arrive)});
    }
    return facts;
}

std::string index_page(std::string_view project, std::span<const IndexEntry> levels,
                       std::span<const SourceFindings> problems) {
    std::vector<Diagnostic> findings;
    Html general;
    for (const SourceFindings& problem : problems) {
        general += finding_digest(problem.source, gravest_first(problem.diagnostics), "");
        findings.insert(findings.end(), problem.diagnostics.begin(), problem.diagnostics.end());
    }
    if (!findings.empty()) general = html("<article><h2>The project</h2>{}</article>\n", general);

    Html failed;
    Html passed;
    std::size_t failures = 0;
    for (const IndexEntry& level : levels) {
        (level.facts.has_passed ? passed : failed) += card_of(level, levels);
        failures += level.facts.has_passed ? 0 : 1;
        findings.insert(findings.end(), level.findings.begin(), level.findings.end());
    }

    const bool has_passed =
        failures == 0 && std::ranges::count(findings, Severity::error, &Diagnostic::severity) == 0;
    std::string tally = levels.empty() ? "No level was read" : count_of(levels.size(), "level");
    if (failures > 0) tally += fmt::format(", of which {} failed", failures);
    return whole_page(project, html("<header><h1>{}</h1><span>{}</span>{}</header>\n"
                                    "<main class=\"index\">\n{}{}{}</main>\n",
                                    project, tally, verdict_of(has_passed, findings), failed,
                                    general, passed));
}

} // namespace levelcook::page

#include "cooker/reports/page/level_page.hpp"

#include "cooker/job/job.hpp"
#include "cooker/reports/pack_facts.hpp"
#include "cooker/reports/page/findings_html.hpp"
#include "cooker/reports/page/html.hpp"
#include "cooker/reports/page/plan.hpp"
#include "cooker/reports/page/tables_html.hpp"
#include "cooker/reports/page/view_html.hpp"
#include "cooker/reports/routes.hpp"
#include "validator/base/wording.hpp"

#include <optional>

namespace levelcook {

namespace embedded {
extern const std::string_view level_html;
} // namespace embedded

namespace page {
namespace {

Html playtest_of(const JobResult& result, const HasSight& has_sight) {
    if (!result.play || !result.reach) {
        return html("<p>The level was not walked. That needs the playtest, a player that collides, "
                    "and a spawn with room to stand.</p>");
    }

    const std::string area = count_of(static_cast<std::size_t>(result.reach->area), "m²", "m²");
    Html all = html("<p>In the playtest, {}. That floor is {}.</p>", describe(*result.play), area);
    if (result.accepted_areas > 0)
        all += html("<p>Its <code>playtest.accept</code> waives findings in {}.</p>",
                    count_of(result.accepted_areas, "area"));

    Html routes;
    std::size_t number = 0;
    for (const Route& route : result.play->routes) {
        const std::string id = id_of_route(++number);
        if (!has_sight(id)) continue;
        const std::string from = route.spawn.empty() ? "" : " from " + quote(route.spawn);
        routes += html(R"(<li class="entry" id="{0}"><b class="badge" aria-hidden="true">▸</b>)"
                       R"(<a class="sight" href="#{0}">The way to {1}{2}</a></li>)",
                       id, quote(route.goal), from);
    }
    if (!routes.markup.empty()) all += html("<ol class=\"goals\">{}</ol>", routes);
    return all;
}

Html why_no_view(bool has_pack) {
    const std::string_view reason =
        has_pack ? "There is nothing to draw, since nothing here is drawn or solid."
                 : "There is nothing to draw, since the errors kept the level from being read.";
    return html("<p class=\"no-view\">{}</p>", reason);
}

} // namespace

std::string level_page(std::string_view source, const levelpack::Pack* pack,
                       const JobResult& result, std::string_view index_address) {
    std::optional<Plan> plan;
    if (pack != nullptr) plan.emplace(plan_of(*pack, result));
    const bool has_view = plan && !(plan->drawn.empty() && plan->solid.empty());
    const auto has_sight = [&](const std::string& id) {
        return has_view && plan->sights.contains(id);
    };

    const std::string name = pack != nullptr ? title_of(*pack) : "";
    const std::string_view title = name.empty() ? source : name;
    const bool has_figures = result.succeeded && pack != nullptr;

    std::map<std::string_view, Html> slots;
    slots["back"] =
        index_address.empty() ? Html() : html(R"(<a href="{}">All levels</a>)", index_address);
    slots["title"] = html("{}", title);
    slots["source"] = html("{}", title == source ? "" : source);
    slots["verdict"] = verdict_of(result.succeeded, result.diagnostics);
    slots["layout"] = html(has_view ? "" : "without-view");
    slots["view"] = has_view ? view_of(*plan) : why_no_view(pack != nullptr);
    slots["findings"] = finding_list(source, result.diagnostics, has_sight);
    slots["playtest"] = playtest_of(result, has_sight);
    slots["tables"] = has_figures
                          ? tables_of(*pack)
                          : html("<h2>The pack</h2><p>A cook that fails writes no pack.</p>");
    slots["scripts"] = has_view ? scripts_for(*plan) : Html();
    return whole_page(title, fill_in(embedded::level_html, slots));
}

} // namespace page
} // namespace levelcook

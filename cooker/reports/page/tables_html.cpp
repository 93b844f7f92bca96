#include "cooker/reports/page/tables_html.hpp"

#include "cooker/reports/inspect.hpp"
#include "cooker/reports/mark_words.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/contents.hpp>

#include <string>

namespace levelcook::page {

using namespace levelpack;

namespace {

Html row_of(std::string_view name, std::string_view words) {
    return html("<tr><th scope=\"row\">{}</th><td>{}</td></tr>\n", name, words);
}

template <class Entry, class Describe>
Html folded_table(std::string_view heading, Table<Entry> table, Describe describe) {
    if (table.empty()) return {};

    Html rows;
    for (const Entry& entry : table)
        rows += row_of(entry.name, describe(entry));
    return html("<details><summary>{} ({})</summary><table>\n{}</table></details>\n", heading,
                table.size(), rows);
}

std::string describe_collider(const Collider& collider) {
    return fmt::format("{}, {}", count_of(collider.triangle_count, "triangle"), collider.surface);
}

std::string describe_asset(const Asset& asset) {
    const std::string instances = count_of(asset.instance_count, "instance");
    if (asset.placeholder) return instances + ", placeholder";
    return asset.collision_triangles > 0 ? instances + ", solid" : instances;
}

} // namespace

Html tables_of(const Pack& pack) {
    Html summary = row_of("Size", byte_size(pack.bytes().size()));
    for (const auto& [topic, words] : summary_of(pack))
        summary += row_of(topic, words);

    const auto described = [&](const auto& entry) { return in_words(pack, entry); };
    Html all = html("<h2>The pack</h2><table id=\"summary-table\">\n{}</table>\n", summary);
    all += folded_table("Colliders", pack.colliders(), describe_collider);
    all += folded_table("Assets", pack.assets(), describe_asset);
    all += folded_table("Spawns", pack.spawns(), described);
    all += folded_table("Bodies", pack.bodies(), described);
    all += folded_table("Marks", pack.marks(), described);
    all += folded_table("Paths", pack.paths(), described);
    all += folded_table("Lights", pack.lights(), described);
    all += folded_table("Cameras", pack.cameras(), described);
    all += folded_table("Sections", pack.sections(),
                        [](const Section& section) { return byte_size(section.bytes); });
    return all;
}

} // namespace levelcook::page

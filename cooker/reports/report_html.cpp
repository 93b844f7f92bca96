// The report is a fixed page and one block of JSON. The page's script puts every name in as text,
// never as markup.

#include "cooker/reports/report_html.hpp"

#include "cooker/job/job.hpp"
#include "cooker/reports/findings.hpp"
#include "cooker/reports/map_data.hpp"
#include "cooker/reports/pack_facts.hpp"
#include "cooker/reports/routes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/findings/reach_map.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace embedded {
extern const std::string_view report_html;
extern const std::string_view report_css;
extern const std::string_view map_js;
extern const std::string_view report_js;
} // namespace embedded

namespace {

template <class T> std::string base64(const std::vector<T>& values) {
    constexpr std::string_view kAlphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const auto bytes = std::as_bytes(std::span(values));
    std::string out;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i)
            group = group << 8 |
                    (at + i < bytes.size() ? static_cast<std::uint32_t>(bytes[at + i]) : 0);
        for (std::size_t i = 0; i < 4; ++i)
            out += at + i <= bytes.size() ? kAlphabet[group >> (18 - 6 * i) & 63] : '=';
    }
    return out;
}

template <class Range, class Write>
void write_list(JsonWriter& json, std::string_view key, const Range& range, Write write) {
    const auto list = json.array(key);
    for (const auto& item : range) {
        const auto entry = json.array();
        write(item);
    }
}

void write_map(JsonWriter& json, const MapData& map) {
    const auto scope = json.object("map");
    const Bounds box = map.bounds.empty() ? Bounds{{-5, -5, 0}, {5, 5, 0}} : map.bounds;
    json.member("min", box.min)
        .member("max", box.max)
        .member("cut", map.bounds.empty() ? 0 : map.cut);
    json.member("vertices", base64(map.vertices))
        .member("triangles", base64(map.triangles))
        .member("placements", base64(map.placements));
    write_list(json, "surfaces", map.surfaces, [&](const MapData::Surface& surface) {
        json.value(surface.name).value(surface.color);
    });
    write_list(json, "props", map.props, [&](const MapData::Prop& prop) {
        json.value(prop.name).value(prop.position).value(prop.radius);
    });
    write_list(json, "markers", map.markers, [&](const MapData::Marker& marker) {
        json.value(marker.diagnostic).value(marker.position);
    });
    write_list(json, "zones", map.zones, [&](const MapData::Outline& zone) {
        json.value(zone.name);
        for (const Vec3 point : zone.points)
            json.value(point);
    });
    if (map.spawn) {
        const auto spawn = json.array("spawn");
        json.value(map.spawn->position).value(map.spawn->facing);
    }
    if (!map.reach) return;
    std::vector<float> runs;
    for (const ReachMap::Run& run : map.reach->runs)
        runs.insert(runs.end(),
                    {static_cast<float>(run.x), static_cast<float>(run.y),
                     static_cast<float>(run.length), run.height, static_cast<float>(run.state)});
    json.member("cell", map.reach->cell).member("runs", base64(runs));
}

void write_tables(JsonWriter& json, const Pack& pack, const JobResult& result) {
    std::vector<std::pair<std::string, std::string>> facts{
        {"Pack size", byte_size(pack.bytes().size())},
        {"Collision",
         count_of(collision_triangles(pack) + solid_instances(pack).triangles, "triangle")},
        {"Collision size", byte_size(collision_bytes(pack))},
        {"Objects", count_of(pack.nodes().size(), "node") + ", " +
                        count_of(pack.instances().size(), "instance")},
        {"Drawing", count_of(pack.meshes().size(), "mesh", "meshes") + ", " +
                        count_of(pack.textures().size(), "texture")}};
    if (result.play && result.reach) {
        const std::string area = count_of(static_cast<std::size_t>(result.reach->area), "m²", "m²");
        facts.emplace_back("Reachable floor", area + ", " + floor_share(*result.play) + " of all");
    }
    json.member("title", title_of(pack)).member("yUp", pack.up_axis() == UpAxis::y);
    write_list(json, "facts", facts,
               [&](const auto& fact) { json.value(fact.first).value(fact.second); });
    write_list(json, "colliders", pack.colliders(), [&](const Collider& c) {
        json.value(c.name).value(c.surface).value(c.triangle_count);
    });
    write_list(json, "assets", pack.assets(), [&](const Asset& a) {
        json.value(a.name).value(a.instance_count).value(a.collision_triangles);
    });
    write_list(json, "sections", pack.sections(), [&](const Section& s) {
        json.value(s.name).value(byte_size(s.bytes)).value(s.bytes);
    });
}

/// So that no name can end the script element that holds the JSON.
std::string without_tags(std::string_view json) {
    std::string out;
    for (const char letter : json) {
        if (letter == '<')
            out += "\\u003c";
        else
            out += letter;
    }
    return out;
}

void fill_slot(std::string& page, std::string_view slot, std::string_view content) {
    const std::size_t start = page.find(slot);
    assert(start != std::string::npos);
    page.replace(start, slot.size(), content);
}

} // namespace

std::string report_as_html(const std::string& source, const Pack* pack, const JobResult& result,
                           const MapData& map) {
    JsonWriter json(1);
    {
        const auto document = json.object();
        json.member("source", source);
        if (pack != nullptr) write_tables(json, *pack, result);
        write_map(json, map);
        const auto list = json.array("diagnostics");
        for (const Diagnostic& each : result.diagnostics)
            write_json(json, each);
    }

    std::string page(embedded::report_html);
    fill_slot(page, "/* STYLE */", embedded::report_css);
    fill_slot(page, "/* SCRIPT */", std::string(embedded::map_js).append(embedded::report_js));
    // The data goes in last, so that a name which looks like a slot is left alone.
    fill_slot(page, "/* DATA */", without_tags(json.text()));
    return page;
}

bool is_report_html(std::string_view bytes) {
    const std::string_view head = bytes.substr(0, bytes.find("<style>"));
    return head.find("<title>levelcook report</title>") != std::string_view::npos;
}

} // namespace levelcook

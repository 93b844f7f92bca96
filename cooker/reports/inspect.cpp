#include "cooker/reports/inspect.hpp"

#include "cooker/hash/digest.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

using text::printable;

template <class T, class Write>
void write_list(JsonWriter& json, std::string_view key, Table<T> table, Write write) {
    const auto list = json.array(key);
    for (const T& item : table) {
        const auto entry = json.object();
        write(item);
    }
}

void write_spawn(JsonWriter& json, const Spawn& spawn) {
    if (spawn.node >= 0) json.member("node", spawn.name);
    json.member("position", spawn.position)
        .member("rotation", spawn.rotation)
        .member("position_with_offset", spawn.position_with_offset);
    json.member("facing", spawn.facing)
        .member("tag", spawn.tag)
        .member("priority", spawn.priority)
        .member("enabled", spawn.enabled);
}

std::string_view name_of_node(const Pack& pack, std::int32_t node) {
    return pack.nodes()[static_cast<std::size_t>(node)].name;
}

void write_gameplay(JsonWriter& json, const Pack& pack) {
    if (const auto spawn = pack.spawn()) {
        const auto entry = json.object("spawn");
        write_spawn(json, *spawn);
    }
    write_list(json, "spawns", pack.spawns(),
               [&](const Spawn& spawn) { write_spawn(json, spawn); });
    {
        std::map<std::string_view, std::string_view> tags;
        for (const Node& node : pack.nodes())
            if (const Value tag = node.properties["metadata"]; tag.kind() == Value::Kind::string)
                tags.emplace(node.name, tag.as_string());
        const auto entry = json.object("tags");
        for (const auto& [node, tag] : tags)
            json.member(node, tag);
    }
    write_list(json, "zones", pack.zones(), [&](const Zone& zone) {
        const Transform& t = zone.transform;
        json.member("name", zone.name)
            .member("node", name_of_node(pack, zone.node))
            .member("shape", zone.shape == Zone::Shape::box ? "box" : "sphere");
        json.member("center", t.origin)
            .member("half_extents", Vec3{length(t.x), length(t.y), length(t.z)});
    });
    write_list(json, "cameras", pack.cameras(), [&](const Camera& c) {
        json.member("node", name_of_node(pack, c.node))
            .member("fov", c.fov)
            .member("near_plane", c.near_plane)
            .member("far_plane", c.far_plane)
            .member("is_main", c.is_main);
    });
    write_list(json, "lights", pack.lights(), [&](const Light& light) {
        json.member("node", name_of_node(pack, light.node))
            .member("kind", std::array{"directional", "point", "spot"}.at(
                                static_cast<std::size_t>(light.kind)));
        json.member("color", light.color)
            .member("intensity", light.intensity)
            .member("range", light.range)
            .member("spot_angle", light.spot_angle);
    });
    write_list(json, "nodes", pack.nodes(), [&](const Node& node) {
        json.member("name", node.name).member("type", node.type).member("parent", node.parent);
        json.member("position", node.position)
            .member("rotation", node.euler)
            .member("scale", node.scale)
            .member("properties", node.properties);
        json.member_unless_empty("model_path", node.model_path)
            .member_unless_empty("material_path", node.material_path);
    });
}

void write_rendering(JsonWriter& json, const Pack& pack) {
    write_list(json, "meshes", pack.meshes(), [&](const Mesh& mesh) {
        json.member("id", to_hex(mesh.id))
            .member("vertices", mesh.vertex_count)
            .member("triangles", mesh.lods[0].index_count / 3);
        const auto lods = json.array("lods");
        for (const Lod& lod : mesh.lods) {
            const auto entry = json.object();
            json.member("triangles", lod.index_count / 3).member("error", lod.error);
        }
    });
    write_list(json, "materials", pack.materials(),
               [&](const Material& material) { json.member("name", material.name); });
    write_list(json, "textures", pack.textures(), [&](const Texture& t) {
        json.member("id", to_hex(t.id))
            .member("name", t.name)
            .member("media_type", t.media_type)
            .member("bytes", t.bytes.size());
    });
}

template <class T, class Row>
std::string listing(std::string_view heading, Table<T> table, Row row) {
    constexpr std::size_t kMostRows = 30;
    if (table.empty()) return "";
    std::string out = fmt::format("\n{}\n", heading);
    for (std::size_t i = 0; i < std::min(table.size(), kMostRows); ++i)
        out += "  " + printable(row(table[i])) + "\n";
    return table.size() <= kMostRows
               ? out
               : out + fmt::format("  and {} more; --format json lists them all\n",
                                   table.size() - kMostRows);
}

} // namespace

std::uint64_t collision_triangles(const Pack& pack) {
    std::uint64_t total = 0;
    for (const Collider& collider : pack.colliders())
        total += collider.triangle_count;
    return total;
}

std::uint64_t collision_bytes(const Pack& pack) {
    const bool props_collide = std::ranges::any_of(pack.instances(), &Instance::collides);
    std::uint64_t total = 0;
    for (const Section& section : pack.sections())
        if (section.name == "trees" || section.name == "tree_data" || section.name == "colliders" ||
            (props_collide && section.name == "instances"))
            total += section.bytes;
    return total;
}

std::string title_of(const Pack& pack) {
    return std::string((pack.kind() == PackKind::level ? pack.metadata()["level"]["name"]
                                                       : pack.metadata()["sceneName"])
                           .as_string());
}

std::string inspect_as_json(const Pack& pack) {
    JsonWriter json;
    {
        const auto document = json.object();
        json.member("kind", pack.kind() == PackKind::level ? "level" : "scene")
            .member("format_version", pack.format_version());
        json.member("bytes", pack.bytes().size())
            .member("up", pack.up_axis() == UpAxis::z ? "z" : "y");
        json.member("handedness", pack.handedness() == Handedness::right ? "right" : "left")
            .member("placeholder", pack.is_placeholder());
        json.member("metadata", pack.metadata());
        write_list(json, "sections", pack.sections(), [&](const Section& s) {
            json.member("name", s.name)
                .member("bytes", s.bytes)
                .member("offset", s.offset)
                .member("version", s.version)
                .member("required", s.required);
        });
        json.member("collision_triangles", collision_triangles(pack))
            .member("collision_bytes", collision_bytes(pack));
        write_list(json, "colliders", pack.colliders(), [&](const Collider& c) {
            json.member("name", c.name)
                .member("triangles", c.triangle_count)
                .member("min", c.bounds.min)
                .member("max", c.bounds.max);
            json.member("surface", c.surface).member("mask", c.mask);
        });
        write_list(json, "assets", pack.assets(), [&](const Asset& a) {
            json.member("name", a.name)
                .member("instances", a.instance_count)
                .member("collision_triangles", a.collision_triangles)
                .member("placeholder", a.placeholder);
        });
        write_list(json, "instances", pack.instances(), [&](const Instance& i) {
            json.member("asset", i.asset_name)
                .member("node", i.name)
                .member("position", i.position)
                .member("rotation", i.rotation)
                .member("scale", i.scale);
            json.member("drawn", i.drawn)
                .member("collides", i.collides)
                .member("surface", i.surface)
                .member("mask", i.mask);
        });
        write_gameplay(json, pack);
        write_rendering(json, pack);
    }
    return json.text();
}

std::string inspect_as_text(const Pack& pack) {
    const std::string title = title_of(pack);
    std::string out = fmt::format(
        "{}{}: {}, pack format {}, {} up{}\n", pack.kind() == PackKind::level ? "Level" : "Scene",
        title.empty() ? "" : " " + printable(quote(title)), byte_size(pack.bytes().size()),
        pack.format_version(), pack.up_axis() == UpAxis::z ? "Z" : "Y",
        pack.is_placeholder() ? " (a placeholder: it had no model)" : "");
    const auto spawn = pack.spawn();
    out += fmt::format("  Spawn      {}\n",
                       spawn ? printable(quote(spawn->name)) + " at " + coordinates(spawn->position)
                             : "none");
    out += fmt::format(
        "  Collision  {} in {}, {}\n", count_of(collision_triangles(pack), "triangle"),
        count_of(pack.colliders().size(), "collider"), byte_size(collision_bytes(pack)));
    out += fmt::format("  Objects    {}, {}, {}\n", count_of(pack.nodes().size(), "node"),
                       count_of(pack.instances().size(), "instance"),
                       count_of(pack.zones().size(), "zone"));
    out += fmt::format(
        "  Drawing    {}, {}, {}\n", count_of(pack.meshes().size(), "mesh", "meshes"),
        count_of(pack.materials().size(), "material"), count_of(pack.textures().size(), "texture"));
    out += listing("Colliders", pack.colliders(), [](const Collider& c) {
        return fmt::format("{:<28} {:>16}  {}", c.name, count_of(c.triangle_count, "triangle"),
                           c.surface);
    });
    out += listing("Assets", pack.assets(), [](const Asset& a) {
        return fmt::format("{:<28} {:>16}{}", a.name, count_of(a.instance_count, "instance"),
                           a.placeholder               ? "  placeholder"
                           : a.collision_triangles > 0 ? "  solid"
                                                       : "");
    });
    return out + listing("Sections", pack.sections(), [&](const Section& s) {
               return fmt::format("{:<28} {:>16} {:5.1f}%", s.name, byte_size(s.bytes),
                                  100.0 * static_cast<double>(s.bytes) /
                                      static_cast<double>(pack.bytes().size()));
           });
}

} // namespace levelcook

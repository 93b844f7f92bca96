#include "cooker/hash/digest.hpp"
#include "cooker/reports/inspect.hpp"
#include "cooker/reports/mark_words.hpp"
#include "cooker/reports/pack_facts.hpp"
#include "validator/base/json_writer.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/value.hpp>

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

std::string_view name_of_light(Light::Kind kind) {
    constexpr std::array<std::string_view, 3> kNames{"directional", "point", "spot"};
    return kNames.at(static_cast<std::size_t>(kind));
}

/// Each `write_members` fills in the object that stands for one entry of the pack.
class Inspection {
public:
    Inspection(const Pack& pack, JsonWriter& json) : pack_(pack), json_(json) {}

    void write() {
        const auto document = json_.object();
        write_header();
        write_table("sections", pack_.sections());
        write_table("shared_files", pack_.shared_files());

        json_.member("collision_triangles", collision_triangles(pack_));
        const SolidInstances solid = solid_instances(pack_);
        json_.member("solid_instances", solid.count);
        json_.member("solid_instance_triangles", solid.triangles);
        json_.member("collision_bytes", collision_bytes(pack_));
        write_table("colliders", pack_.colliders());
        write_table("assets", pack_.assets());
        write_table("instances", pack_.instances());

        if (const auto spawn = pack_.spawn()) {
            const auto object = json_.object("spawn");
            write_members(*spawn);
        }
        write_table("spawns", pack_.spawns());
        write_tags();
        write_table("zones", pack_.zones());
        write_table("cameras", pack_.cameras());
        write_table("lights", pack_.lights());
        write_table("bodies", pack_.bodies());
        write_table("marks", pack_.marks());
        write_table("paths", pack_.paths());
        write_table("nodes", pack_.nodes());
        write_table("nav_agents", pack_.nav_agents());

        write_table("meshes", pack_.meshes());
        write_table("materials", pack_.materials());
        write_table("textures", pack_.textures());
    }

private:
    template <class Entries> void write_table(std::string_view key, const Entries& entries) {
        const auto array = json_.array(key);
        for (const auto& entry : entries) {
            const auto object = json_.object();
            write_members(entry);
        }
    }

    void write_header() {
        json_.member("kind", name_of(pack_.kind()));
        json_.member("format_version", pack_.format_version());
        json_.member("bytes", pack_.bytes().size());
        json_.member("up", pack_.up_axis() == UpAxis::z ? "z" : "y");
        json_.member("handedness", pack_.handedness() == Handedness::right ? "right" : "left");
        json_.member("placeholder", pack_.is_placeholder());
        json_.member("metadata", pack_.metadata());

        const PlayerBody body = pack_.player();
        const auto player = json_.object("player");
        json_.member("radius", body.radius).member("height", body.height);
        json_.member("step", body.step).member("slope", body.slope);
        json_.member("jump", body.jump).member("gravity", body.gravity);
        json_.member("crouch", body.crouch).member("mask", body.mask);
    }

    /// A node's tag is its `metadata` property. Of nodes with one name, the first tagged one wins.
    void write_tags() {
        std::map<std::string_view, std::string_view> tag_of_node;
        for (const Node& node : pack_.nodes()) {
            const Value tag = node.properties["metadata"];
            if (tag.kind() == Value::Kind::string) tag_of_node.emplace(node.name, tag.as_string());
        }

        const auto object = json_.object("tags");
        for (const auto& [node, tag] : tag_of_node)
            json_.member(node, tag);
    }

    void write_members(const Section& section) {
        json_.member("name", section.name);
        json_.member("bytes", section.bytes);
        json_.member("offset", section.offset);
        json_.member("version", section.version);
        json_.member("required", section.required);
    }

    void write_members(const SharedFile& shared) {
        json_.member("file", shared.file);
        json_.member("name", shared.name);
        json_.member("bytes", shared.bytes);
    }

    void write_members(const Collider& collider) {
        json_.member("name", collider.name);
        json_.member("triangles", collider.triangle_count);
        json_.member("min", collider.bounds.min);
        json_.member("max", collider.bounds.max);
        json_.member("surface", collider.surface);
        json_.member("mask", collider.mask);
    }

    void write_members(const Asset& asset) {
        json_.member("name", asset.name);
        json_.member("instances", asset.instance_count);
        json_.member("collision_triangles", asset.collision_triangles);
        json_.member("placeholder", asset.placeholder);
        write_table("nodes", asset.nodes);
    }

    void write_members(const Instance& instance) {
        json_.member("asset", instance.asset_name);
        json_.member("node", instance.name);
        json_.member("position", instance.position);
        json_.member("rotation", instance.rotation);
        json_.member("scale", instance.scale);
        json_.member("drawn", instance.drawn);
        json_.member("collides", instance.collides);
        json_.member("surface", instance.surface);
        json_.member("mask", instance.mask);
    }

    void write_members(const Spawn& spawn) {
        json_.member("name", spawn.name);
        if (spawn.node >= 0) json_.member("node", spawn.name);
        json_.member("position", spawn.position);
        json_.member("rotation", spawn.rotation);
        json_.member("position_with_offset", spawn.position_with_offset);
        json_.member("facing", spawn.facing);
        json_.member("tag", spawn.tag);
        json_.member("priority", spawn.priority);
        json_.member("enabled", spawn.enabled);
    }

    void write_members(const Zone& zone) {
        const Transform& place = zone.transform;
        json_.member("name", zone.name);
        json_.member("node", name_of_node(zone.node));
        json_.member("shape", zone.shape == Zone::Shape::box ? "box" : "sphere");
        json_.member("center", place.origin);
        json_.member("half_extents", Vec3{length(place.x), length(place.y), length(place.z)});
    }

    void write_members(const Camera& camera) {
        json_.member("node", name_of_node(camera.node));
        json_.member("fov", camera.fov);
        json_.member("near_plane", camera.near_plane);
        json_.member("far_plane", camera.far_plane);
        json_.member("is_main", camera.is_main);
        json_.member("view_height", camera.view_height);
        write_place(camera);
    }

    void write_members(const Light& light) {
        json_.member("node", name_of_node(light.node));
        json_.member("kind", name_of_light(light.kind));
        json_.member("color", light.color);
        json_.member("intensity", light.intensity);
        json_.member("range", light.range);
        json_.member("spot_angle", light.spot_angle);
        json_.member("inner_spot_angle", light.inner_spot_angle);
        write_place(light);
    }

    template <class LightOrCamera> void write_place(const LightOrCamera& fixture) {
        json_.member("name", fixture.name);
        if (fixture.instance >= 0) json_.member("instance", fixture.instance);
        json_.member("position", fixture.position);
        json_.member("rotation", fixture.rotation);
        json_.member("direction", fixture.direction);
    }

    template <class Entries>
    void write_names(std::string_view key, std::span<const std::uint32_t> indices,
                     const Entries& entries) {
        const auto array = json_.array(key);
        for (const std::uint32_t index : indices)
            json_.value(entries[index].name);
    }

    void write_bounds(const Bounds& bounds) {
        if (!bounds.empty()) json_.member("min", bounds.min).member("max", bounds.max);
    }

    void write_members(const Body& body) {
        json_.member("name", body.name);
        json_.member("node", name_of_node(body.node));
        json_.member("node_index", body.node);
        json_.member("parent", body.parent);
        json_.member("position", body.rest.origin);
        write_bounds(body.bounds);
        write_names("colliders", body.colliders, pack_.colliders());
        write_names("instances", body.instances, pack_.instances());
        write_names("zones", body.zones, pack_.zones());
        json_.member("draws", body.draws.size());
        write_table("track", body.track);
    }

    void write_members(const TrackKey& key) {
        json_.member("seconds", key.seconds)
            .member("position", key.position)
            .member("turn", key.turn);
    }

    void write_members(const Mark& mark) {
        json_.member("name", mark.name);
        json_.member("node_index", mark.node);
        json_.member("body", mark.body);
        write_bounds(mark.bounds);
        for (const auto& [meaning, applies] : meanings_of(mark))
            json_.member(meaning, applies);
        write_names("needs", mark.needs, pack_.nodes());
        json_.member_unless_empty("teleport", name_of_node(mark.teleport));
        json_.member_unless_empty("exit", mark.exit);
        json_.member_unless_empty("arrive", mark.arrive);
    }

    void write_members(const Path& path) {
        json_.member("name", path.name);
        json_.member("closed", path.closed);
        const auto points = json_.array("points");
        for (const Vec3 point : path.points)
            json_.value(point);
    }

    void write_members(const Node& node) {
        json_.member("name", node.name);
        json_.member("type", node.type);
        json_.member("parent", node.parent);
        json_.member("position", node.position);
        json_.member("rotation", node.euler);
        json_.member("scale", node.scale);
        json_.member("properties", node.properties);
        json_.member_unless_empty("model_path", node.model_path);
        json_.member_unless_empty("material_path", node.material_path);
    }

    void write_members(const NavAgent& agent) {
        json_.member("name", agent.name);
        json_.member("radius", agent.body.radius).member("height", agent.body.height);
        json_.member("tiles", agent.tiles.size());
        json_.member("links", agent.links.size());
    }

    void write_members(const Mesh& mesh) {
        assert(!mesh.lods.empty() && "verify refuses a mesh without one");
        json_.member("id", to_hex(mesh.id));
        json_.member("vertices", mesh.vertex_count);
        json_.member("triangles", mesh.lods.front().index_count / 3);
        json_.member("tangents", mesh.layout.tangent >= 0);
        write_table("lods", mesh.lods);
    }

    void write_members(const Lod& lod) {
        json_.member("triangles", lod.index_count / 3);
        json_.member("error", lod.error);
    }

    void write_members(const Material& material) { json_.member("name", material.name); }

    void write_members(const Texture& texture) {
        json_.member("id", to_hex(texture.id));
        json_.member("name", texture.name);
        json_.member("media_type", texture.media_type);
        json_.member("bytes", texture.bytes.size());
    }

    /// Empty for -1.
    [[nodiscard]] std::string_view name_of_node(std::int32_t node) const {
        return pack_.nodes()[static_cast<std::size_t>(node)].name;
    }

    const Pack& pack_;
    JsonWriter& json_;
};

} // namespace

std::string inspect_as_json(const Pack& pack) {
    JsonWriter json;
    Inspection(pack, json).write();
    return json.text();
}

} // namespace levelcook

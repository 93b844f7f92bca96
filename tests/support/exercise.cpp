#include "tests/support/exercise.hpp"

#include "runtime-loader/format/crc32c.hpp"

#include <levelpack/character.hpp>
#include <levelpack/world.hpp>
#include <levelpack/zone_tracker.hpp>

#include <array>

namespace support {

using namespace levelpack;

namespace {

/// Some of these meet each of the fixtures, whichever axis it has up.
constexpr std::array<Ray, 4> kRays{{{{5, -5, 9}, {0, 0, -1}},
                                    {{-9, -9, 1}, {1, 1, 0}},
                                    {{5, 9, 5}, {0, -1, 0}},
                                    {{-3, 1, 2}, {1, -0.5F, -0.1F}}}};

class Exerciser {
public:
    explicit Exerciser(const Pack& pack) : pack_(pack) {}

    Exercised run() {
        read_gameplay();
        read_rendering();
        cast_rays();
        ask_about_volumes();
        read_marks();
        read_navigation();
        play_in_a_world();
        return seen_;
    }

private:
    void read(std::span<const std::byte> view) {
        if (view.empty()) return;
        ++seen_.views;
        const std::span<const std::byte> all = pack_.bytes();
        const auto start = reinterpret_cast<std::uintptr_t>(view.data()) -
                           reinterpret_cast<std::uintptr_t>(all.data());
        if (start > all.size() || view.size() > all.size() - start) {
            ++seen_.stray_views;
            return;
        }
        seen_.checksum += format::crc32c(view);
    }

    void read(std::string_view text) { read(std::as_bytes(std::span(text))); }

    /// For what is copied out of the pack. It has no padding.
    template <class Numbers> void note(const Numbers& numbers) {
        seen_.checksum += format::crc32c(std::as_bytes(std::span(&numbers, 1)));
    }

    void follow(std::int32_t link, std::size_t count) {
        if (link != -1 && static_cast<std::size_t>(link) >= count) ++seen_.stray_links;
    }

    void touch(const Touch& hit) {
        ++seen_.hits;
        read(hit.object);
        read(hit.surface);
        follow(hit.collider, pack_.colliders().size());
        follow(hit.instance, pack_.instances().size());
        const Instance prop = pack_.instances()[static_cast<std::size_t>(hit.instance)];
        follow(pack_.asset_node_of(hit, hit.triangle), pack_.assets()[prop.asset].nodes.size());
    }

    template <class Hit> void touch_if_any(const std::optional<Hit>& hit) {
        if (hit) touch(*hit);
    }

    void read_gameplay() {
        for (const Member& section : pack_.metadata().members()) {
            for (const Member& entry : section.value.members())
                read(entry.value["surface"].as_string(entry.key));
        }
        for (const Node& node : pack_.nodes()) {
            read(pack_.find_node(node.name).value_or(node).type);
            read(node.properties["metadata"].as_string());
            follow(node.parent, pack_.nodes().size());
            note(node.transform);
        }
        for (const Node& node : pack_.find_nodes("COL_"))
            read(node.name);
        for (const Collider& collider : pack_.colliders())
            read(collider.surface);
        for (const Instance& instance : pack_.instances()) {
            read(instance.asset_name);
            follow(instance.node, pack_.nodes().size());
        }
        for (const Zone& zone : pack_.zones()) {
            if (zone.contains({})) ++seen_.hits;
            follow(zone.node, pack_.nodes().size());
            for (const Member& member : zone.data.members())
                read(member.key);
        }
        for (const Spawn& spawn : pack_.spawns()) {
            read(spawn.tag);
            follow(spawn.node, pack_.nodes().size());
        }
        for (const Camera& camera : pack_.cameras())
            follow(camera.node, pack_.nodes().size());
        for (const Light& light : pack_.lights())
            follow(light.node, pack_.nodes().size());
    }

    void read_draws(Table<Draw> draws) {
        for (const Draw& draw : draws) {
            read(pack_.meshes()[draw.mesh].vertices);
            follow(draw.material, pack_.materials().size());
            follow(draw.node, pack_.nodes().size());
        }
    }

    void read_rendering() {
        read_draws(pack_.draws());
        for (const Asset& asset : pack_.assets()) {
            read(std::as_bytes(pack_.find_asset(asset.name).value_or(asset).transforms));
            read_draws(asset.draws);
            for (const Node& node : asset.nodes) {
                read(node.name);
                follow(node.parent, asset.nodes.size());
            }
        }
        for (const Mesh& mesh : pack_.meshes()) {
            for (const Lod& lod : mesh.lods) {
                const std::byte* first =
                    mesh.indices.data() + std::size_t{lod.first_index} * mesh.index_size;
                read(std::span(first, std::size_t{lod.index_count} * mesh.index_size));
            }
        }
        for (const Material& material : pack_.materials()) {
            read(material.name);
            for (const TextureSlot& slot : {material.base_color_texture, material.normal_texture,
                                            material.metallic_roughness_texture,
                                            material.occlusion_texture, material.emissive_texture})
                follow(slot.texture, pack_.textures().size());
        }
        for (const Texture& texture : pack_.textures())
            read(texture.bytes);
    }

    void cast_rays() {
        const Collision collision = pack_.collision();
        std::array<std::optional<RayHit>, kRays.size()> batch;
        collision.cast_rays(kRays, batch);
        for (const auto& hit : batch)
            touch_if_any(hit);
        for (const Ray& ray : kRays) {
            touch_if_any(collision.cast_ray(ray));
            touch_if_any(collision.sweep_sphere({ray.origin, 0.5F}, {ray.direction}));
            if (collision.any_hit(ray)) ++seen_.hits;
        }
    }

    void ask_about_volumes() {
        const Collision collision = pack_.collision();
        touch_if_any(collision.closest_point({5, -4, 1}));

        std::array<Contact, 4> contacts;
        const auto touch_first = [&](std::size_t count) {
            for (const Contact& contact : std::span(contacts).first(count))
                touch(contact);
        };
        touch_first(collision.overlap_box({{5, -5, 0}, {2, 2, 2}}, contacts));
        touch_first(collision.overlap_capsule({{}, {0, 0, 1}, 1}, contacts));

        if (!collision.triangles({.collider = 0}).empty()) ++seen_.hits;
        if (!collision.triangles({.instance = 0}).empty()) ++seen_.hits;
        touch_if_any(move_and_slide(collision, {{3.5F, 5, 0}, {1, 0, -1}, pack_.player()}).ground);
    }

    void follow_all(std::span<const std::uint32_t> links, std::size_t count) {
        read(std::as_bytes(links));
        for (const std::uint32_t link : links)
            if (link >= count) ++seen_.stray_links;
    }

    void read_marks() {
        for (const Body& body : pack_.bodies()) {
            read(body.name);
            follow(body.node, pack_.nodes().size());
            follow(body.parent, pack_.bodies().size());
            follow_all(body.colliders, pack_.colliders().size());
            follow_all(body.instances, pack_.instances().size());
            follow_all(body.zones, pack_.zones().size());
            note(body.rest);
            note(body.bounds);
            for (const TrackKey& key : body.track)
                note(key);
        }
        for (const Mark& mark : pack_.marks()) {
            read(pack_.find_mark(mark.node).value_or(mark).exit);
            follow(mark.body, pack_.bodies().size());
            follow(mark.teleport, pack_.nodes().size());
            follow_all(mark.needs, pack_.nodes().size());
            note(mark.bounds);
        }
        for (const Path& path : pack_.paths())
            read(std::as_bytes(path.points));
        follow(pack_.node_of({.collider = 0}, 0), pack_.nodes().size());
    }

    void read_navigation() {
        for (const std::string_view surface : pack_.nav_surfaces())
            read(surface);
        for (const NavAgent& agent : pack_.nav_agents()) {
            for (const std::span<const std::byte> tile : agent.tiles)
                read(tile);
            for (const NavDoorPolygon& polygon : agent.door_polygons)
                follow(polygon.node, pack_.nodes().size());
            for (const Table<NavLinkLeg>& legs : agent.links) {
                for (const NavLinkLeg& leg : legs)
                    read(std::as_bytes(leg.points));
            }
        }
    }

    /// With the pack both as it stands and turned, and with something of each kind moved.
    void play_in_a_world() {
        World world;
        const std::shared_ptr<const Pack> borrowed(std::shared_ptr<const Pack>(), &pack_);
        const PackId id = world.add(borrowed);
        world.add(borrowed, {.x = {0, 1, 0}, .y = {-1, 0, 0}});

        constexpr std::size_t kMostMoved = 4;
        for (std::size_t index = 0; index < kMostMoved; ++index) {
            if (!world.set_time(world.body(id, index), 0.5))
                world.set_transform(world.body(id, index), Vec3{5, -5, 2});
            world.spawn(id, pack_.assets()[index].name, Vec3{5, -5, 4});
        }
        world.set_transform(world.instance(id, 0), Vec3{5, -5, 6});
        world.set_enabled(world.find("Lift").value_or(BodyId::none), false);

        const Collision collision = world.collision();
        ZoneTracker zones(PlayerBody{});
        for (const Ray& ray : kRays) {
            if (const auto hit = collision.cast_ray(ray)) {
                ++seen_.hits;
                follow(hit->collider, pack_.colliders().size());
                follow(hit->instance, pack_.instances().size());
            }
            for (const ZoneEvent& event : zones.move(world, ray.origin))
                read(event.zone.name);
        }
        for (const auto& each : collision.triangles_in({{3, -7, 0}, {7, -3, 8}}))
            note(each.corners);
        if (collision.closest_point({0, 5, 1})) ++seen_.hits;
        if (collision.sweep_sphere({{0, 3, 1}, 0.5F}, {{0, 1, 0}})) ++seen_.hits;
    }

    const Pack& pack_;
    Exercised seen_;
};

} // namespace

Exercised exercise(const Pack& pack) { return Exerciser(pack).run(); }

} // namespace support

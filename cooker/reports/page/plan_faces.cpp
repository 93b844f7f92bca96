// The three ways to show a level: as it is drawn, as it collides, and the floor that was reached.

#include "cooker/reports/indexed_triangles.hpp"
#include "cooker/reports/page/plan.hpp"
#include "cooker/reports/palette.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace levelcook::page {

using namespace levelpack;

namespace {

constexpr std::uint32_t kUntinted = 0xFFFFFF;
/// Metres, so that reached floor shows over the ground that it lies on.
constexpr float kReachLift = 0.03F;

using Corners = std::array<std::uint32_t, 3>;

Tag tag_of(ThingIndex thing, std::uint32_t color) {
    return {static_cast<float>(thing), static_cast<float>(color)};
}

class FaceGatherer {
public:
    explicit FaceGatherer(Plan& plan) : plan_(plan), pack_(plan.pack) {}

    void add_level_as_drawn() {
        std::map<std::int32_t, Bounds> box_of_node;
        for (const Draw& draw : pack_.draws())
            box_of_node[draw.node].add(
                transformed(draw.transform.as<double>(), pack_.meshes()[draw.mesh].bounds));

        std::map<std::int32_t, ThingIndex> thing_of_node;
        for (const auto& [node, box] : box_of_node) {
            const std::string name(node < 0 ? ""
                                            : pack_.nodes()[static_cast<std::size_t>(node)].name);
            thing_of_node[node] = plan_.add({.name = name, .kind = "mesh"}, node, box);
            plan_.drawn_bounds.add(plan_.frame.convert(box));
        }

        std::map<std::pair<std::uint32_t, std::int32_t>, std::vector<Copy>> copies;
        for (const Draw& draw : pack_.draws())
            copies[{draw.mesh, draw.material}].push_back(
                {in_view(draw.transform), tag_of(thing_of_node.at(draw.node), kUntinted)});
        for (const auto& [look, each] : copies)
            add_drawn({.mesh = look.first, .material = look.second, .transform = {}}, Layer::level,
                      plan_.store(each));
    }

    /// They are one mesh, however many they are.
    void add_colliders() {
        struct Vertex {
            Vec3 position;
            Tag tag;
        };
        std::vector<Vertex> vertices;
        std::vector<Corners> triangles;
        for (std::size_t i = 0; i < pack_.colliders().size(); ++i) {
            const Collider collider = pack_.colliders()[i];
            const ThingIndex thing =
                plan_.add({.name = std::string(collider.name),
                           .kind = "collider",
                           .surface = std::string(collider.surface),
                           .detail = count_of(collider.triangle_count, "triangle")},
                          -1, collider.bounds);
            const Tag tag = tag_of(thing, color_of(collider.surface));

            const IndexedTriangles shape = shape_of({.collider = static_cast<std::int32_t>(i)});
            const auto first = static_cast<std::uint32_t>(vertices.size());
            for (const Vec3 position : shape.vertices)
                vertices.push_back({position, tag});
            for (const auto& [a, b, c] : shape.triangles)
                triangles.push_back({first + a, first + b, first + c});
        }
        if (triangles.empty()) return;

        Batch batch = plain_batch(vertices, triangles);
        batch.tag_offset = offsetof(Vertex, tag);
        batch.copies = plan_.store(std::vector<Copy>{{in_view({}), {}}});
        plan_.solid.push_back(batch);
    }

    void add_instances(const Asset& asset) {
        std::map<Layer, std::vector<Copy>> drawn;
        std::map<Layer, std::vector<Copy>> solid;
        std::optional<Batch> shape;

        for (std::uint32_t i = asset.first_instance;
             i < asset.first_instance + asset.instance_count; ++i) {
            const Instance instance = pack_.instances()[i];
            const ThingIndex thing = add_thing(asset, instance);
            const Layer layer = plan_.things[thing].layer;
            const Transform place = in_view(instance.transform);
            if (instance.drawn) drawn[layer].push_back({place, tag_of(thing, kUntinted)});
            if (!instance.collides) continue;

            solid[layer].push_back({place, tag_of(thing, color_of(instance.surface))});
            if (!shape) shape = solid_shape_of(i);
        }

        for (const auto& [layer, copies] : drawn) {
            const Span stored = plan_.store(copies);
            for (const Draw& draw : asset.draws)
                add_drawn(draw, layer, stored);
        }
        if (!shape || shape->indices.size == 0) return;
        for (const auto& [layer, copies] : solid) {
            shape->layer = layer;
            shape->copies = plan_.store(copies);
            plan_.solid.push_back(*shape);
        }
    }

    /// Each patch is a copy of one square.
    void add_reach(std::span<const FloorPatch> patches) {
        if (patches.empty()) return;

        std::vector<Copy> copies;
        for (const FloorPatch& patch : patches) {
            const Vec3 from = plan_.frame.convert(patch.from);
            const Vec3 size = plan_.frame.convert(patch.to) - from;
            const Transform place{{size.x, 0, 0}, {0, size.y, 0}, kUp, from + kUp * kReachLift};
            copies.push_back(
                {place,
                 {-1, static_cast<float>(patch.is_trap ? palette::kTrapped : palette::kReached)}});
        }

        const std::vector<Vec3> square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
        Batch batch = plain_batch(square, {{0, 1, 2}, {0, 2, 3}});
        batch.copies = plan_.store(copies);
        plan_.reach.push_back(batch);
    }

private:
    /// Meshes stay in the pack's axes, and each copy turns them into the view's.
    [[nodiscard]] Transform in_view(const Transform& place) const {
        const PlayFrame& frame = plan_.frame;
        return {frame.convert(place.x), frame.convert(place.y), frame.convert(place.z),
                frame.convert(place.origin)};
    }

    [[nodiscard]] std::uint32_t color_of(std::string_view surface) const {
        return plan_.surfaces.find(surface)->second;
    }

    [[nodiscard]] IndexedTriangles shape_of(ObjectId object) const {
        return index_triangles(pack_.collision().triangles(object));
    }

    template <class Vertex>
    Batch plain_batch(const std::vector<Vertex>& vertices, const std::vector<Corners>& triangles) {
        return {.vertices = plan_.store(vertices),
                .layout = {.stride = sizeof(Vertex), .position = 0},
                .indices = plan_.store(triangles),
                .index_size = sizeof(std::uint32_t)};
    }

    /// The collision of one instance, in its asset's own space.
    Batch solid_shape_of(std::uint32_t instance) {
        const Matrix into_asset = inverse(pack_.instances()[instance].transform.as<double>());
        IndexedTriangles shape = shape_of({.instance = static_cast<std::int32_t>(instance)});
        for (Vec3& vertex : shape.vertices)
            vertex = into_asset.point(vertex.as<double>()).as<float>();
        if (into_asset.determinant() < 0) {
            for (Corners& corners : shape.triangles)
                std::swap(corners[1], corners[2]);
        }
        return plain_batch(shape.vertices, shape.triangles);
    }

    ThingIndex add_thing(const Asset& asset, const Instance& instance) {
        Thing thing{.name = std::string(instance.name),
                    .kind = "prop",
                    .layer = Layer::props,
                    .position = plan_.frame.convert(instance.position),
                    .surface = std::string(instance.collides ? instance.surface : ""),
                    .detail = "asset " + quote(asset.name)};

        // A scene has no mesh of its own: its solid objects are the level.
        if (pack_.kind() == PackKind::scene && instance.node >= 0) {
            thing.kind = pack_.nodes()[static_cast<std::size_t>(instance.node)].type;
            if (instance.collides) thing.layer = Layer::level;
        }
        if (!asset.bounds.empty()) {
            const Bounds box = transformed(instance.transform.as<double>(), asset.bounds);
            thing.radius = length(box.center() - instance.position) + length(box.size()) / 2;
            plan_.bounds.add(plan_.frame.convert(box));
            if (instance.drawn) plan_.drawn_bounds.add(plan_.frame.convert(box));
        }
        return plan_.add(std::move(thing), instance.node);
    }

    void add_drawn(const Draw& draw, Layer layer, Span copies) {
        const auto [entry, is_new] = stored_meshes_.try_emplace(draw.mesh);
        if (is_new) {
            const Mesh mesh = pack_.meshes()[draw.mesh];
            const Lod full = mesh.lods.front();
            const std::size_t index_bytes = mesh.index_size;
            entry->second = {.vertices = plan_.store(mesh.vertices),
                             .layout = mesh.layout,
                             .indices = plan_.store(mesh.indices.subspan(
                                 full.first_index * index_bytes, full.index_count * index_bytes)),
                             .index_size = mesh.index_size};
        }

        Batch batch = entry->second;
        batch.layer = layer;
        batch.local = draw.transform;
        batch.copies = copies;
        batch.material = draw.material;
        plan_.drawn.push_back(batch);
        if (draw.material >= 0)
            add_image(pack_.materials()[static_cast<std::size_t>(draw.material)]);
    }

    void add_image(const Material& material) {
        const std::int32_t texture = material.base_color_texture.texture;
        if (texture < 0 || plan_.images.contains(texture)) return;
        plan_.images[texture] =
            plan_.store(pack_.textures()[static_cast<std::size_t>(texture)].bytes);
    }

    Plan& plan_;
    const Pack& pack_;
    std::map<std::uint32_t, Batch> stored_meshes_;
};

} // namespace

void add_faces(Plan& plan, std::span<const FloorPatch> reach) {
    FaceGatherer gatherer(plan);
    gatherer.add_level_as_drawn();
    gatherer.add_colliders();
    for (const Asset& asset : plan.pack.assets())
        gatherer.add_instances(asset);
    gatherer.add_reach(reach);
}

} // namespace levelcook::page

#include "tests/runtime-loader/collision/test_world.hpp"

#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"
#include "validator/base/soup.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <array>
#include <map>

namespace support {

using namespace levelpack;
using levelcook::Soup;

namespace {

constexpr unsigned kTreeThreads = 1;
constexpr int kWorldMaskBits = 3;

/// Rounded to floats, as a pack stores it.
TriangleMesh placed_mesh(const TriangleMesh& mesh, const Matrix& transform) {
    TriangleMesh placed;
    for (const Triangle& triangle : mesh) {
        const auto [a, b, c] = placed_triangle(triangle, transform);
        placed.push_back({a.as<float>(), b.as<float>(), c.as<float>()});
    }
    return placed;
}

Soup welded_soup(const TriangleMesh& mesh) {
    Soup soup;
    std::map<std::array<float, 3>, std::uint32_t> indices;
    const auto index_of = [&](Vec3 vertex) {
        const auto next = static_cast<std::uint32_t>(soup.vertices.size());
        const auto [entry, is_new] = indices.try_emplace({vertex.x, vertex.y, vertex.z}, next);
        if (is_new) {
            soup.vertices.push_back(vertex);
            soup.bounds.add(vertex);
        }
        return entry->second;
    };

    for (const auto& [a, b, c] : mesh)
        soup.triangles.push_back({index_of(a), index_of(b), index_of(c)});
    return soup;
}

/// Returns its index, which is `kNone` for an empty tree.
std::uint32_t append_tree(format::DraftSections& sections, const levelcook::BakedTree& tree) {
    if (tree.bytes.empty()) return format::kNone;

    const format::ByteRange bytes =
        format::append_bytes(sections.tree_data, tree.bytes, format::kSectionAlignment);
    sections.trees.push_back(
        {.bytes = bytes, .root = tree.root, .item_count = tree.item_count, .bounds = tree.bounds});
    return static_cast<std::uint32_t>(sections.trees.size() - 1);
}

levelcook::BakedTree tree_of_soups(std::span<const Soup> soups) {
    std::vector<const Soup*> pointers;
    for (const Soup& soup : soups)
        pointers.push_back(&soup);
    return levelcook::build_triangle_tree(pointers, kTreeThreads);
}

} // namespace

void TestWorld::add_collider(const TriangleMesh& mesh, const Matrix& transform,
                             std::uint32_t mask) {
    const TriangleMesh placed = placed_mesh(mesh, transform);
    collider_soups_.push_back(welded_soup(placed));
    sections_.colliders.push_back({.mask = mask,
                                   .triangle_count = static_cast<std::uint32_t>(placed.size()),
                                   .bounds = collider_soups_.back().bounds});
    add_solids(placed, {}, mask);
    body_of_collider_.push_back(-1);
}

void TestWorld::mark_last_collider(const Matrix& rest) {
    body_of_collider_.back() = static_cast<int>(sections_.bodies.size());
    format::BodyRecord body;
    body.colliders = {static_cast<std::uint32_t>(sections_.body_parts.size()), 1};
    body.rest = rest.as<float>();
    sections_.bodies.push_back(body);
    sections_.body_parts.push_back(static_cast<std::uint32_t>(collider_soups_.size() - 1));
}

void TestWorld::add_zone(const std::string& name, const Matrix& transform, Zone::Shape shape) {
    const format::Text text{static_cast<std::uint32_t>(sections_.strings.size()),
                            static_cast<std::uint32_t>(name.size())};
    sections_.strings.insert(sections_.strings.end(), name.begin(), name.end());
    sections_.zones.push_back({text, -1, static_cast<std::uint32_t>(shape), transform.as<float>()});
}

std::shared_ptr<const Pack> TestWorld::shared_pack() {
    struct PackWithBytes {
        std::string bytes;
        std::optional<Pack> pack;
    };
    pack();
    const auto owner = std::make_shared<PackWithBytes>();
    owner->bytes = bytes_;
    owner->pack = Pack::open(std::as_bytes(std::span(owner->bytes))).value();
    return {owner, &*owner->pack};
}

void TestWorld::add_box(Vec3d low, Vec3d high) {
    add_collider(cube_mesh(), translation((low + high) / 2) * scaling(high - low));
}

TestWorld::Prop TestWorld::add_prop(const TriangleMesh& mesh) {
    const Soup soup = welded_soup(mesh);
    return {mesh, append_tree(sections_, tree_of_soups({&soup, 1}))};
}

void TestWorld::add_instance(const Prop& prop, const Matrix& transform, std::uint32_t mask) {
    const Transform stored = transform.as<float>();
    format::InstanceRecord record{.mask = mask, .tree = prop.tree};
    Transform tree_to_world = stored;
    if (!levelcook::can_be_instanced(stored)) {
        record.tree = add_prop(placed_mesh(prop.mesh, transform)).tree;
        record.flags = format::InstanceRecord::kTreeInWorldSpace;
        tree_to_world = {};
    }

    placements_.push_back({.instance = static_cast<std::uint32_t>(sections_.instances.size()),
                           .tree = record.tree,
                           .transform = tree_to_world,
                           .local_bounds = sections_.trees[record.tree].bounds});
    sections_.instances.push_back(record);
    sections_.transforms.push_back(stored);
    add_solids(prop.mesh, stored.as<double>(), mask);
}

const Pack& TestWorld::pack() {
    format::DraftSections sections = sections_;
    format::InfoRecord info;
    const levelcook::BakedTree level = tree_of_soups(collider_soups_);
    info.level_tree = append_tree(sections, level);
    const auto body_trees =
        levelcook::build_body_trees(level, body_of_collider_, sections.bodies.size());
    for (std::size_t body = 0; body < body_trees.size(); ++body) {
        const levelcook::BakedTree& tree = body_trees[body];
        sections.bodies[body].tree = {
            format::append_bytes(sections.body_trees, tree.bytes, format::kSectionAlignment),
            tree.root, tree.item_count, tree.bounds};
    }
    info.instance_tree =
        append_tree(sections, levelcook::build_instance_tree(placements_, kTreeThreads));
    sections.info.push_back(info);

    // No query reads an asset, so one serves for all the instances.
    const auto instance_count = static_cast<std::uint32_t>(sections.instances.size());
    sections.assets.push_back({.instances = {0, instance_count}});

    pack_.reset();
    bytes_ = format::write_pack({}, sections);
    pack_ = Pack::open(std::as_bytes(std::span(bytes_))).value();
    REQUIRE(pack_->verify());
    return *pack_;
}

void TestWorld::add_solids(const TriangleMesh& mesh, const Matrix& transform, std::uint32_t mask) {
    for (const Triangle& triangle : mesh)
        solids_.push_back({placed_triangle(triangle, transform), mask});
}

TestWorld random_world(Random& random, int triangles) {
    TestWorld world;
    for (int bit = 0; bit < kWorldMaskBits; ++bit) {
        const float size = bit == 0 ? 5 : 1.5F;
        world.add_collider(loose_triangles(random, triangles / 4, 10, size), {}, 1U << bit);
    }
    world.add_collider(ramp_mesh(), scaling({9, 3, 7}));

    const TestWorld::Prop prop = world.add_prop(loose_triangles(random, triangles / 24 + 2, 1, 1));
    for (int i = 0; i < 6; ++i) {
        Vec3 scale{random.between(0.3F, 3), random.between(0.3F, 3), random.between(0.3F, 3)};
        if (i % 2 == 1) scale.x = -scale.x;
        if (i == 4) scale.y = 0;

        const Vec3 position = random.point(9);
        const Vec3 degrees = random.point(180);
        const std::uint32_t mask = 1U << (i % kWorldMaskBits);
        world.add_instance(prop, scene_matrix(position, degrees, scale), mask);
    }
    return world;
}

std::uint32_t random_mask(Random& random) {
    constexpr int kAllBits = (1 << kWorldMaskBits) - 1;
    return static_cast<std::uint32_t>(1 + random.below(kAllBits));
}

} // namespace support

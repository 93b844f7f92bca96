#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/collision/site.hpp"
#include "runtime-loader/src/pack/binary_search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/world/unit_cube.hpp"
#include "runtime-loader/src/world/world_pack.hpp"
#include "runtime-loader/src/world/world_state.hpp"

#include <levelpack/world.hpp>

#include <cmath>
#include <utility>

namespace levelpack {
namespace {

using detail::PackData;
using detail::WorldBody;
using detail::WorldPack;

Matrix rigid(Vec3 position, Quat rotation) {
    return with_rotation(translation(position.as<double>()), rotation);
}

/// Its tree is `kNone` when it has nothing solid.
format::AssetSolidRecord solid_of(const PackData& pack, std::size_t asset) {
    const auto& solids = pack.asset_solids;
    const std::size_t own =
        detail::first_not(0, solids.size(), [&](std::size_t i) { return solids[i].asset < asset; });
    if (own < solids.size() && solids[own].asset == asset) return solids[own];

    const format::Range range = pack.assets[asset].instances;
    for (const auto& instance : pack.slice(pack.instances, range.first, range.count)) {
        const bool is_in_world_space =
            (instance.flags & format::InstanceRecord::kTreeInWorldSpace) != 0;
        if (instance.tree == format::kNone || is_in_world_space) continue;
        return {.tree = instance.tree, .surface = instance.surface, .mask = instance.mask};
    }
    return {};
}

WorldBody shape_with(const ShapeSettings& settings) {
    WorldBody body{.name = std::string(settings.name), .surface = std::string(settings.surface)};
    body.piece.site.mask = settings.mask;
    return body;
}

BodyId id_in(const WorldPack* pack, WorldPack::Part part, std::size_t index) {
    return pack != nullptr ? pack->id_of(part, index) : BodyId::none;
}

} // namespace

World::World() : state_(std::make_unique<detail::WorldState>()) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Collision World::collision() const noexcept { return detail::Access::collision(state_->scope()); }

PackId World::add(std::shared_ptr<const Pack> pack, const Transform& transform) {
    return state_->add_pack(std::move(pack), transform.as<double>());
}

bool World::remove(PackId pack) { return state_->remove_pack(pack); }

bool World::set_transform(PackId pack, const Transform& transform) {
    return state_->move_pack(pack, transform.as<double>());
}

std::optional<Transform> World::transform(PackId pack) const noexcept {
    const WorldPack* found = state_->find_pack(pack);
    if (found == nullptr) return std::nullopt;
    return found->transform.as<float>();
}

std::vector<PackId> World::packs() const {
    std::vector<PackId> ids;
    for (const auto& [id, pack] : state_->packs())
        ids.push_back(id);
    return ids;
}

std::shared_ptr<const Pack> World::pack(PackId pack) const noexcept {
    const WorldPack* found = state_->find_pack(pack);
    return found != nullptr ? found->pack : nullptr;
}

std::optional<BodyId> World::find(std::string_view name, PackId in) const noexcept {
    if (name.empty()) return std::nullopt;
    for (const auto& [id, pack] : state_->packs()) {
        if (in != PackId::none && in != id) continue;
        if (const auto found = pack.find(name)) return found;
    }
    return state_->find_added(name, in);
}

BodyId World::body(PackId pack, std::size_t index) const noexcept {
    return id_in(state_->find_pack(pack), WorldPack::Part::marked, index);
}

BodyId World::instance(PackId pack, std::size_t index) const noexcept {
    return id_in(state_->find_pack(pack), WorldPack::Part::instance, index);
}

BodyId World::zone(PackId pack, std::size_t index) const noexcept {
    return id_in(state_->find_pack(pack), WorldPack::Part::zone, index);
}

BodyId World::spawn(PackId pack, std::string_view asset, const Transform& transform) {
    const WorldPack* from = state_->find_pack(pack);
    if (from == nullptr) return BodyId::none;

    const PackData& data = from->data();
    const auto name_at = [&](std::size_t i) { return data.text(data.assets[i].name); };
    const std::size_t index =
        detail::first_not(0, data.assets.size(), [&](std::size_t i) { return name_at(i) < asset; });
    if (index == data.assets.size() || name_at(index) != asset) return BodyId::none;

    // An older levelcook baked no tree for an asset that nothing placed.
    const format::AssetSolidRecord solid = solid_of(data, index);
    const bool should_be_solid = data.assets[index].collision_triangles > 0;
    if (should_be_solid && solid.tree == format::kNone) return BodyId::none;

    WorldBody body = shape_with({asset, data.text(solid.surface), solid.mask});
    body.inner = scaling(from->pack->assets()[index].scale.as<double>());
    body.piece.tree = data.tree(solid.tree);
    body.piece.site.pack = &data;
    body.piece.site.pack_id = pack;
    body.piece.site.tree = solid.tree;
    return state_->add_body(std::move(body), transform);
}

BodyId World::spawn(PackId pack, std::string_view asset, Vec3 position, Quat rotation) {
    return spawn(pack, asset, rigid(position, rotation).as<float>());
}

BodyId World::add_box(const Box& box, const ShapeSettings& settings) {
    WorldBody body = shape_with(settings);
    body.inner = scaling(absolute(box.half_extents).as<double>());
    body.piece.tree = detail::unit_cube_tree();
    return state_->add_body(std::move(body), rigid(box.center, box.rotation).as<float>());
}

BodyId World::add_capsule(const Capsule& capsule, Vec3 origin, const ShapeSettings& settings) {
    const bool has_size = capsule.radius > 0 && std::isfinite(capsule.radius);
    if (!has_size || !is_finite(capsule.a) || !is_finite(capsule.b)) return BodyId::none;

    WorldBody body = shape_with(settings);
    body.capsule = {capsule.a - origin, capsule.b - origin, capsule.radius};
    body.piece.kind = detail::Piece::Kind::capsule;
    return state_->add_body(std::move(body), {.origin = origin});
}

bool World::remove(BodyId body) { return state_->remove_added(body) || set_enabled(body, false); }

bool World::set_transform(BodyId body, const Transform& transform) {
    return state_->set_pose(body, transform);
}

bool World::set_transform(BodyId body, Vec3 position, std::optional<Quat> rotation) {
    std::optional<Transform> pose = state_->pose_of(body);
    if (!pose) return false;

    if (rotation) pose = with_rotation(pose->as<double>(), *rotation).as<float>();
    pose->origin = position;
    return state_->set_pose(body, *pose);
}

bool World::set_time(BodyId body, double seconds, Playback playback) {
    const WorldPack* pack = state_->find_pack(detail::pack_of(body));
    if (pack == nullptr) return false;

    const Body marked = pack->pack->bodies()[detail::number_of(body)];
    if (marked.track.empty()) return false;
    return state_->set_pose_in_pack(body, marked.pose_at(seconds, playback));
}

bool World::reset(BodyId body) { return state_->set_pose_in_pack(body, std::nullopt); }

bool World::set_enabled(BodyId body, bool enabled) { return state_->set_enabled(body, enabled); }

std::optional<Transform> World::transform(BodyId body) const noexcept {
    return state_->pose_of(body);
}

bool World::is_enabled(BodyId body) const noexcept {
    const WorldBody* changed = state_->find_changed(body);
    return changed != nullptr ? changed->is_on : state_->has(body);
}

std::string_view World::name(BodyId body) const noexcept {
    if (!state_->has(body)) return {};
    const WorldPack* pack = state_->find_pack(detail::pack_of(body));
    if (pack != nullptr) return pack->name_of(detail::number_of(body));
    return state_->find_changed(body)->name;
}

} // namespace levelpack

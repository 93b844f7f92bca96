#include "runtime-loader/src/world/world_state.hpp"

#include "runtime-loader/format/placement.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"

#include <atomic>
#include <iterator>
#include <utility>
#include <vector>

namespace levelpack::detail {
namespace {

/// A share of its largest coordinate by which a piece's box is grown: for its seams, and for the
/// rounding of its matrix, of the box and of a walk.
constexpr float kWalkMargin = 8 * format::kSeamTolerance;

bool is_added(BodyId id) { return pack_of(id) == PackId::none; }

bool is_unturned(const Matrix& transform) {
    return transform == Matrix{.origin = transform.origin};
}

/// All worlds share the count, so a tracker or a footing that outlives one misreads no other.
PackId new_pack_id() {
    static std::atomic<std::uint32_t> last;
    return PackId{++last};
}

} // namespace

const WorldPack* WorldState::find_pack(PackId id) const {
    const auto found = packs_.find(id);
    return found != packs_.end() ? &found->second : nullptr;
}

const WorldBody* WorldState::find_changed(BodyId id) const {
    const auto found = bodies_.find(id);
    return found != bodies_.end() ? &found->second : nullptr;
}

std::optional<BodyId> WorldState::find_added(std::string_view name, PackId from) const {
    std::optional<BodyId> first;
    for (const auto& [id, body] : bodies_) {
        const bool is_from_there = from == PackId::none || from == body.piece.site.pack_id;
        if (is_added(id) && body.name == name && is_from_there && (!first || id < *first))
            first = id;
    }
    return first;
}

bool WorldState::has(BodyId id) const {
    if (is_added(id)) return bodies_.contains(id);
    const WorldPack* pack = find_pack(pack_of(id));
    return pack != nullptr && pack->has(number_of(id));
}

std::optional<Transform> WorldState::pose_of(BodyId id) const {
    if (const WorldBody* body = find_changed(id)) return body->pose;
    if (!has(id)) return std::nullopt;
    const WorldPack& pack = packs_.at(pack_of(id));
    return (pack.transform * pack.rest_of(number_of(id))).as<float>();
}

// Packs

bool WorldState::has_axes_of(const Pack& pack) const {
    return pack.up_axis() == scope_.up && pack.handedness() == handedness_;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, through try_emplace
PackId WorldState::add_pack(std::shared_ptr<const Pack> pack, const Matrix& transform) {
    if (!pack || !format::can_place(transform)) return PackId::none;
    if (packs_.empty()) {
        scope_.up = pack->up_axis();
        handedness_ = pack->handedness();
    }
    if (!has_axes_of(*pack) && is_unturned(transform)) return PackId::none;

    const PackId id = new_pack_id();
    WorldPack& added = packs_.try_emplace(id, std::move(pack), id).first->second;
    added.transform = transform;
    place_pack(added);
    return id;
}

bool WorldState::move_pack(PackId id, const Matrix& transform) {
    if (!packs_.contains(id) || !format::can_place(transform)) return false;
    WorldPack& pack = packs_.at(id);
    pack.transform = transform;
    place_pack(pack);

    // In the order of their numbers, each comes after the one that it is inside.
    std::map<BodyId, WorldBody*> changed;
    for (auto& [its_id, body] : bodies_)
        if (pack_of(its_id) == id) changed[its_id] = &body;
    ++revision_;
    for (const auto& [its_id, body] : changed)
        update(*body);
    update_scope();
    return true;
}

bool WorldState::remove_pack(PackId id) {
    if (!packs_.contains(id)) return false;

    for (auto entry = bodies_.begin(); entry != bodies_.end();) {
        Piece& piece = entry->second.piece;
        const bool goes = piece.site.pack_id == id;
        if (goes) pieces_.remove(piece);
        entry = goes ? bodies_.erase(entry) : std::next(entry);
    }
    pieces_.remove(packs_.at(id).piece);
    packs_.erase(id);

    if (home_ == id) {
        home_ = PackId::none;
        for (auto& [other_id, other] : packs_)
            place_pack(other);
    }
    update_scope();
    return true;
}

void WorldState::place_pack(WorldPack& pack) {
    const PackId id = pack.piece.site.pack_id;
    const bool stands_as_cooked = pack.transform == Matrix{};
    if (home_ == id) home_ = PackId::none;
    if (home_ == PackId::none && stands_as_cooked) {
        home_ = id;
        pieces_.remove(pack.piece);
    } else {
        pack.piece.placement.instance = format::kNone;
        place_piece(pack.piece, pack.transform, pack.pack->collision().bounds());
    }
    update_scope();
}

void WorldState::update_scope() {
    const WorldPack* home = find_pack(home_);
    scope_.home = home != nullptr ? &home->data() : &empty_pack();
    scope_.home_site = home != nullptr ? &home->piece.site : nullptr;
    scope_.pieces = pieces_.empty() ? nullptr : &pieces_;
}

// Bodies

BodyId WorldState::add_body(WorldBody&& body, const Transform& pose) {
    if (!format::can_place(pose.as<double>() * body.inner)) return BodyId::none;

    const BodyId id = body_id(PackId::none, bodies_added_++);
    WorldBody& added = bodies_[id] = std::move(body);
    added.id = id;
    added.pose = pose;
    added.displacement = pose.as<double>();
    added.shift = pose.as<double>();
    added.piece.placement.instance = format::kNone;

    Site& site = added.piece.site;
    site.body = id;
    site.is_added = true;
    site.name = added.name;
    site.surface = added.surface;
    update_with_contents(added);
    return id;
}

bool WorldState::remove_added(BodyId id) {
    const auto found = bodies_.find(id);
    if (found == bodies_.end() || !is_added(id)) return false;
    pieces_.remove(found->second.piece);
    bodies_.erase(found);
    update_scope();
    return true;
}

WorldBody* WorldState::change(BodyId id) {
    if (const auto found = bodies_.find(id); found != bodies_.end()) return &found->second;
    const std::optional<Transform> pose = pose_of(id);
    if (!pose) return nullptr;

    const WorldPack& pack = packs_.at(pack_of(id));
    const WorldPack::Shape shape = pack.shape_of(number_of(id));
    WorldBody& body = bodies_[id];
    body.id = id;
    body.rest = pack.rest_of(number_of(id));
    body.inner = shape.to_pack;
    body.shift = pack.transform;
    body.pose = *pose;
    body.piece.tree = shape.tree;
    body.piece.placement.instance = shape.instance;
    body.piece.site.pack = &pack.data();
    body.piece.site.pack_id = pack_of(id);
    return &body;
}

const WorldBody* WorldState::changed_outer(const WorldBody& body) const {
    if (is_added(body.id)) return nullptr;
    const std::uint32_t outer = packs_.at(pack_of(body.id)).outer_of(number_of(body.id));
    return outer != format::kNone ? find_changed(body_id(pack_of(body.id), outer)) : nullptr;
}

Matrix WorldState::outer_shift(const WorldBody& body) const {
    if (is_added(body.id)) return {};
    const WorldBody* outer = changed_outer(body);
    return outer != nullptr ? outer->shift : packs_.at(pack_of(body.id)).transform;
}

bool WorldState::set_pose(BodyId id, const Transform& pose) {
    WorldBody* body = format::can_place(pose.as<double>()) ? change(id) : nullptr;
    if (body == nullptr) return false;

    body->displacement =
        is_added(id) ? pose.as<double>()
                     : inverse(outer_shift(*body)) * pose.as<double>() * inverse(body->rest);
    update_with_contents(*body);
    body->pose = pose; // as it was given, without the rounding of the way round
    return true;
}

bool WorldState::set_pose_in_pack(BodyId id, const std::optional<Transform>& pose) {
    const bool makes_sense = !is_added(id) && (!pose || format::can_place(pose->as<double>()));
    WorldBody* body = makes_sense ? change(id) : nullptr;
    if (body == nullptr) return false;

    body->displacement.reset();
    if (pose) body->displacement = pose->as<double>() * inverse(body->rest);
    update_with_contents(*body);
    return true;
}

bool WorldState::set_enabled(BodyId id, bool enabled) {
    WorldBody* body = change(id);
    if (body == nullptr) return false;
    if (std::exchange(body->enabled, enabled) != enabled) update_with_contents(*body);
    return true;
}

void WorldState::update_with_contents(WorldBody& body) {
    ++revision_;
    update(body);
    if (!is_added(body.id)) {
        const WorldPack& pack = packs_.at(pack_of(body.id));
        const auto own = pack.contents_of(number_of(body.id));
        std::vector<std::uint32_t> waiting(own.begin(), own.end());
        while (!waiting.empty()) {
            const std::uint32_t number = waiting.back();
            waiting.pop_back();
            update(*change(body_id(pack_of(body.id), number)));

            const auto inside = pack.contents_of(number);
            waiting.insert(waiting.end(), inside.begin(), inside.end());
        }
    }
    update_scope();
}

void WorldState::update(WorldBody& body) {
    const WorldBody* outer = changed_outer(body);
    body.is_on = body.enabled && (outer == nullptr || outer->is_on);
    body.is_away = !body.is_on || body.displacement || (outer != nullptr && outer->is_away);

    const Matrix around = outer_shift(body);
    const Matrix shift = body.displacement ? around * *body.displacement : around;
    if (shift != body.shift) {
        body.shift = shift;
        body.history.add(revision_, body.pose);
        body.pose = (shift * body.rest).as<float>();
    }

    if (!is_added(body.id)) {
        WorldPack& pack = packs_.at(pack_of(body.id));
        body.piece.site.body =
            pack.claim(number_of(body.id), body.is_away, body.displacement.has_value());
    }
    update_piece(body);
}

void WorldState::update_piece(WorldBody& body) {
    Piece& piece = body.piece;
    if (!body.is_on || !body.is_away) {
        pieces_.remove(piece);
    } else if (piece.kind == Piece::Kind::capsule) {
        piece.capsule = {body.shift.point(body.capsule.a.as<double>()).as<float>(),
                         body.shift.point(body.capsule.b.as<double>()).as<float>(),
                         body.capsule.radius};
        Bounds axis;
        axis.add(piece.capsule.a);
        axis.add(piece.capsule.b);
        place_piece(piece, {}, grown(axis, piece.capsule.radius));
    } else {
        place_piece(piece, body.shift * body.inner, piece.tree.bounds);
    }
}

void WorldState::place_piece(Piece& piece, const Matrix& transform, const Bounds& local) {
    const Transform to_world = transform.as<float>();
    const std::uint32_t instance = piece.placement.instance;
    piece.placement = format::placing_leaf(to_world, local);
    piece.placement.instance = instance;
    piece.bounds = grown(transformed(transform, local), kWalkMargin * piece.placement.magnitude);

    const bool can_be_hit =
        !local.empty() && is_finite(piece.bounds.size()) && is_finite(piece.placement.to_local);
    if (can_be_hit) {
        pieces_.place(piece);
    } else {
        pieces_.remove(piece);
    }
}

} // namespace levelpack::detail

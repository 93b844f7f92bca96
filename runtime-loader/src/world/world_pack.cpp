#include "runtime-loader/src/world/world_pack.hpp"

#include "runtime-loader/format/placement.hpp"
#include "runtime-loader/format/records.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>

#include <cassert>
#include <utility>

namespace levelpack::detail {

WorldPack::WorldPack(std::shared_ptr<const Pack> opened, PackId id) : pack(std::move(opened)) {
    const PackData& records = Access::data(*pack);
    piece.kind = Piece::Kind::pack;
    piece.tree = records.level_tree;
    piece.site.pack = &records;
    piece.site.pack_id = id;
    piece.site.colliders.resize(records.colliders.size());
    piece.site.instances.resize(records.instances.size());
    outers_.assign(records.bodies.size() + records.instances.size() + records.zones.size(),
                   format::kNone);
    contents_.resize(records.bodies.size());

    for (const Body& body : pack->bodies()) {
        const auto number = static_cast<std::uint32_t>(body.index);
        if (body.parent >= 0)
            put_inside(static_cast<std::uint32_t>(body.parent), Part::marked, number);
        for (const std::uint32_t collider : body.colliders)
            piece.site.colliders[collider].body = number;
        for (const std::uint32_t instance : body.instances)
            put_inside(number, Part::instance, instance);
        for (const std::uint32_t zone : body.zones)
            put_inside(number, Part::zone, zone);
    }
    for (std::size_t index = 0; index < records.instances.size(); ++index)
        claim(number_of(id_of(Part::instance, index)), /*is_away=*/false, /*is_displaced=*/false);
}

void WorldPack::put_inside(std::uint32_t outer, Part part, std::size_t index) {
    const std::uint32_t number = number_of(id_of(part, index));
    if (outers_[number] != format::kNone) {
        data().report_damage();
        return;
    }
    outers_[number] = outer;
    contents_[outer].push_back(number);
}

BodyId WorldPack::id_of(Part part, std::size_t index) const {
    std::size_t first = 0;
    std::size_t count = data().bodies.size();
    if (part != Part::marked) first += std::exchange(count, data().instances.size());
    if (part == Part::zone) first += std::exchange(count, data().zones.size());
    if (index >= count) return BodyId::none;
    return body_id(piece.site.pack_id, static_cast<std::uint32_t>(first + index));
}

WorldPack::Entry WorldPack::entry_of(std::uint32_t number) const {
    assert(has(number));
    if (number < data().bodies.size()) return {Part::marked, number};
    const std::size_t index = number - data().bodies.size();
    if (index < data().instances.size()) return {Part::instance, index};
    return {Part::zone, index - data().instances.size()};
}

std::optional<BodyId> WorldPack::find(std::string_view name) const {
    for (std::uint32_t number = 0; has(number); ++number) {
        const Node node = pack->nodes()[static_cast<std::uint32_t>(node_of(number))];
        const bool matches = name_of(number) == name || node.name == name ||
                             node.properties["metadata"].as_string() == name;
        if (matches) return body_id(piece.site.pack_id, number);
    }
    return std::nullopt;
}

std::span<const std::uint32_t> WorldPack::contents_of(std::uint32_t number) const {
    if (number >= contents_.size()) return {};
    return contents_[number];
}

std::int32_t WorldPack::node_of(std::uint32_t number) const {
    const auto [part, index] = entry_of(number);
    if (part == Part::marked) return data().bodies[index].node;
    return part == Part::instance ? data().instances[index].node : data().zones[index].node;
}

std::string_view WorldPack::name_of(std::uint32_t number) const {
    const auto [part, index] = entry_of(number);
    if (part == Part::marked) return data().name_of_node(data().bodies[index].node);
    return data().text(part == Part::instance ? data().instances[index].name
                                              : data().zones[index].name);
}

Matrix WorldPack::rest_of(std::uint32_t number) const {
    const auto [part, index] = entry_of(number);
    Matrix rest;
    switch (part) {
    case Part::marked: rest = data().bodies[index].rest.as<double>(); break;
    case Part::instance: rest = data().transforms[index].as<double>(); break;
    case Part::zone: rest = data().zones[index].transform.as<double>(); break;
    }
    if (format::can_place(rest)) return rest;
    return is_finite(rest.origin) ? translation(rest.origin) : Matrix{}; // it is squashed flat
}

WorldPack::Shape WorldPack::shape_of(std::uint32_t number) const {
    const auto [part, index] = entry_of(number);
    if (part == Part::zone) return {};
    if (part == Part::marked) return {.tree = data().tree_of(data().bodies[index])};

    const format::InstanceRecord& record = data().instances[index];
    const bool is_in_world_space = (record.flags & format::InstanceRecord::kTreeInWorldSpace) != 0;
    return {.tree = data().tree(record.tree),
            .to_pack = is_in_world_space ? Matrix{} : data().transforms[index].as<double>(),
            .instance = static_cast<std::uint32_t>(index)};
}

BodyId WorldPack::claim(std::uint32_t number, bool is_away, bool is_displaced) {
    const auto [part, index] = entry_of(number);
    if (part == Part::marked) {
        const format::Range own = data().bodies[index].colliders;
        for (const std::uint32_t collider : data().slice(data().body_parts, own.first, own.count)) {
            if (collider < piece.site.colliders.size())
                piece.site.colliders[collider].is_away = is_away;
        }
    } else if (part == Part::instance) {
        if (!is_displaced && outers_[number] != format::kNone) number = outers_[number];
        piece.site.instances[index] = {.body = number, .is_away = is_away};
    }
    return body_id(piece.site.pack_id, number);
}

} // namespace levelpack::detail

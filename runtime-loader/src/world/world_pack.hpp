#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/site.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/pack.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace levelpack::detail {

/// A pack in a world, and how its bodies lie inside each other. It grows with the pack's objects,
/// and not with their triangles. A `number` is a body's, as `body_id` counts them.
class WorldPack {
public:
    enum class Part : std::uint8_t { marked, instance, zone };

    struct Shape {
        TreeView tree{};
        Matrix to_pack{};
        std::uint32_t instance = format::kNone;
    };

    WorldPack(std::shared_ptr<const Pack> opened, PackId id);

    std::shared_ptr<const Pack> pack;
    Matrix transform;
    Piece piece;

    [[nodiscard]] const PackData& data() const { return *piece.site.pack; }
    [[nodiscard]] bool has(std::uint32_t number) const { return number < outers_.size(); }
    /// `none` when the index is out of range.
    [[nodiscard]] BodyId id_of(Part part, std::size_t index) const;
    [[nodiscard]] std::optional<BodyId> find(std::string_view name) const;

    /// The marked body that it is inside, or `kNone`.
    [[nodiscard]] std::uint32_t outer_of(std::uint32_t number) const { return outers_[number]; }
    [[nodiscard]] std::span<const std::uint32_t> contents_of(std::uint32_t number) const;
    [[nodiscard]] std::string_view name_of(std::uint32_t number) const;
    /// It always has an inverse.
    [[nodiscard]] Matrix rest_of(std::uint32_t number) const;
    [[nodiscard]] Shape shape_of(std::uint32_t number) const;

    /// Says whether the pack's own trees still count for the body. Returns the body that a hit on
    /// it names: a prop gives its marked body, unless it has been moved alone.
    BodyId claim(std::uint32_t number, bool is_away, bool is_displaced);

private:
    struct Entry {
        Part part;
        std::size_t index;
    };

    [[nodiscard]] Entry entry_of(std::uint32_t number) const;
    [[nodiscard]] std::int32_t node_of(std::uint32_t number) const;
    void put_inside(std::uint32_t outer, Part part, std::size_t index);

    std::vector<std::uint32_t> outers_;
    std::vector<std::vector<std::uint32_t>> contents_; ///< Of each marked body.
};

} // namespace levelpack::detail

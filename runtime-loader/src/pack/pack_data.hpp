#pragma once

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/sections.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/pack/scope.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/result.hpp>
#include <levelpack/table.hpp>
#include <levelpack/value.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelpack::detail {

template <class T> using View = std::span<const T>;

/// An open pack. Only its sections' bounds are known to be right, so every index in them goes
/// through a guard here.
struct PackData : format::Sections<View> {
    platform::FileBytes file;
    std::string name; ///< For messages.
    format::Header header;
    std::span<const format::SectionEntry> table;
    std::vector<std::shared_ptr<const Pack>> shared_packs; ///< One for each of `shared_files`.
    std::vector<View<std::byte>> data_of_shared_packs;
    TreeView level_tree;
    TreeView instance_tree;
    Transform from_source; ///< From the source's axes to the pack's.
    Vec3 forward;          ///< The way that a spawn, a camera or a light faces before it is turned.
    Scope scope{.home = this};
    /// It has an optional section whose name or version this reader does not know.
    bool skips_a_section = false;
    mutable std::atomic<bool> damaged{false};

    /// `Mesh::lods` is a span of public structs, which the file does not hold. Opening only
    /// reserves their room, so that its time does not grow; the first mesh that is read fills them
    /// in.
    mutable std::vector<Lod> public_lods;
    mutable std::once_flag public_lods_filled;

    void report_damage() const noexcept { damaged.store(true, std::memory_order_relaxed); }

    template <class T>
    View<T> slice(View<T> array, std::uint64_t first, std::uint64_t count) const noexcept {
        if (first <= array.size() && count <= array.size() - first)
            return array.subspan(format::in_memory(first), format::in_memory(count));
        report_damage();
        return {};
    }

    /// From `own`, or from the shared pack that the range names.
    [[nodiscard]] View<std::byte> bytes_at(format::ByteRange range,
                                           View<std::byte> own) const noexcept {
        if (range.shared_number() == 0) return slice(own, range.offset, range.size);
        const auto* shared = find(std::span(data_of_shared_packs), range.shared_number() - 1);
        if (shared == nullptr) return {};
        return slice(*shared, range.offset_in_section(), range.size);
    }

    /// Null when it is out of range.
    template <class T>
    [[nodiscard]] const T* find(View<T> array, std::uint64_t index) const noexcept {
        return slice(array, index, 1).data();
    }

    /// From an optional section that has a record for each of another's, or none at all.
    template <class T>
    [[nodiscard]] T beside(View<T> section, std::size_t index, T when_absent) const noexcept {
        if (section.empty()) return when_absent;
        const T* record = find(section, index);
        return record != nullptr ? *record : when_absent;
    }

    [[nodiscard]] std::string_view text(format::Text text) const noexcept {
        const auto letters = slice(strings, text.offset, text.size);
        return {letters.data(), letters.size()};
    }

    /// `index` if it is -1 or below `count`; else -1.
    [[nodiscard]] std::int32_t link(std::int32_t index, std::size_t count) const noexcept {
        if (index == -1 || static_cast<std::uint32_t>(index) < count) return index;
        report_damage();
        return -1;
    }

    /// As `link`, into an optional section. A link into one that was skipped is no damage: it just
    /// leads nowhere.
    template <class T>
    [[nodiscard]] std::int32_t optional_link(std::int32_t index, View<T> section) const noexcept {
        if (is_skipped(section)) return -1;
        return link(index, section.size());
    }

    /// Also true of one that a section of an unknown name may have replaced.
    template <class T> [[nodiscard]] bool is_skipped(View<T> section) const noexcept {
        return skips_a_section && section.empty();
    }

    /// Empty for `kNone`, and for a record that points outside the pack.
    [[nodiscard]] TreeView tree(std::uint32_t index) const noexcept {
        if (index == format::kNone) return {};
        if (index < trees.size()) return tree_in(tree_data, trees[index]);
        report_damage();
        return {};
    }

    /// Empty for a body that has no colliders of its own.
    [[nodiscard]] TreeView tree_of(const format::BodyRecord& body) const noexcept {
        return body.tree.bytes.size == 0 ? TreeView() : tree_in(body_trees, body.tree);
    }

    [[nodiscard]] TreeView tree_in(View<std::byte> section,
                                   const format::TreeRecord& record) const noexcept {
        const auto block = bytes_at(record.bytes, section);
        const bool has_tail = block.size() >= format::kTreeTail;
        const bool is_aligned = record.bytes.offset % format::kUnit == 0;
        if (has_tail && is_aligned) return {block, record};
        report_damage();
        return {};
    }

    /// Empty for -1.
    [[nodiscard]] std::string_view name_of_node(std::int32_t node) const noexcept {
        if (link(node, nodes.size()) < 0) return {};
        return text(nodes[static_cast<std::size_t>(node)].name);
    }
};

/// Has nothing in it.
const PackData& empty_pack() noexcept;

/// Where an asset's own nodes lie in `asset_nodes`.
format::Range nodes_of_asset(const PackData& pack, std::size_t asset) noexcept;

/// The surface that a material gives to a triangle of a prop's tree; or else empty.
std::string_view surface_of_material(const PackData& pack, std::uint32_t tree,
                                     std::uint32_t triangle) noexcept;

/// The one way into the private parts of the public views.
struct Access {
    static const PackData& data(const Pack& pack) { return *pack.data_; }
    static Pack pack(std::unique_ptr<PackData> data) { return Pack(std::move(data)); }

    template <class T>
    static Table<T> table(const PackData& pack, T (*read)(const PackData&, std::size_t),
                          std::size_t first, std::size_t size) {
        return {&pack, read, first, size};
    }

    static Collision collision(const Scope& scope) {
        Collision result;
        result.scope_ = &scope;
        return result;
    }

    /// Null unless it is a world's.
    static const WorldState* world(const Collision& collision) {
        return collision.scope_ != nullptr ? collision.scope_->world : nullptr;
    }

    static Value value(const PackData& pack, std::size_t index) noexcept;
};

/// Marks the pack as damaged, and says why.
Error damage_in(const PackData& pack, std::string_view why);

/// Opens a pack that must be of one kind.
Result<std::shared_ptr<const Pack>> open_as(const std::filesystem::path& file, PackKind kind,
                                            OpenMode mode);

/// The part of `Pack::verify` that finds accidental damage: checksums and padding.
Result<void> verify_checksums(const PackData& pack);

/// Empty when every tree is sound; else what is wrong.
std::string_view find_tree_fault(const PackData& pack);
/// The same, of the sections for bodies, marks and single triangles.
std::string_view find_gameplay_fault(const Pack& pack);

} // namespace levelpack::detail

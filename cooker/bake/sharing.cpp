#include "cooker/bake/sharing.hpp"

#include "cooker/bake/pack_draft.hpp"
#include "cooker/bake/redraft.hpp"
#include "cooker/hash/digest.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/shared_files.hpp"

#include <levelpack/contents.hpp>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Bytes of a data section, with the record's field that says where they are.
struct Block {
    format::ByteRange* range = nullptr;
    std::string_view bytes;
    std::size_t alignment = 0;
};

class Splitter {
public:
    explicit Splitter(const Pack& whole) : whole_(whole), draft_(whole) {
        for (format::TreeRecord& tree : draft_.trees)
            trees_.push_back(block_at(tree.bytes, draft_.tree_data, format::kSectionAlignment));
        for (format::MeshRecord& mesh : draft_.meshes) {
            for (format::ByteRange* buffer : {&mesh.vertices, &mesh.indices})
                buffers_.push_back(block_at(*buffer, draft_.mesh_data, format::kBufferAlignment));
        }
        for (format::TextureRecord& texture : draft_.textures)
            images_.push_back(
                block_at(texture.bytes, draft_.texture_data, format::kBufferAlignment));
    }

    SplitPack run() && {
        for (std::uint32_t asset = 0; asset < draft_.assets.size(); ++asset)
            share(draft_.assets[asset].name, blocks_of_asset(asset));
        for (std::size_t texture = 0; texture < images_.size(); ++texture)
            share(draft_.textures[texture].name, {&images_[texture], 1});

        draft_.tree_data = what_is_left_of(trees_);
        draft_.mesh_data = what_is_left_of(buffers_);
        draft_.texture_data = what_is_left_of(images_);
        return {draft_.write(), std::move(shared_)};
    }

private:
    static Block block_at(format::ByteRange& range, std::span<const std::byte> section,
                          std::size_t alignment) {
        const auto bytes =
            section.subspan(format::in_memory(range.offset), format::in_memory(range.size));
        return {&range, bytes_of(bytes), alignment};
    }

    /// The one in its own space. A copy that is squashed flat has another, which stays.
    [[nodiscard]] std::uint32_t tree_of_asset(std::uint32_t asset) const {
        const format::Range range = draft_.assets[asset].instances;
        for (const auto& instance : std::span(draft_.instances).subspan(range.first, range.count)) {
            const bool is_its_own =
                (instance.flags & format::InstanceRecord::kTreeInWorldSpace) == 0;
            if (is_its_own && instance.tree != format::kNone) return instance.tree;
        }
        const auto solid =
            std::ranges::find(draft_.asset_solids, asset, &format::AssetSolidRecord::asset);
        return solid != draft_.asset_solids.end() ? solid->tree : format::kNone;
    }

    [[nodiscard]] std::vector<Block> blocks_of_asset(std::uint32_t asset) const {
        std::vector<Block> blocks;
        if (const std::uint32_t tree = tree_of_asset(asset); tree != format::kNone)
            blocks.push_back(trees_[tree]);

        std::vector<bool> is_listed(draft_.meshes.size());
        for (const Draw& draw : whole_.assets()[asset].draws) {
            if (is_listed[draw.mesh]) continue;
            is_listed[draw.mesh] = true;
            blocks.push_back(buffers_[2 * std::size_t{draw.mesh}]);
            blocks.push_back(buffers_[2 * std::size_t{draw.mesh} + 1]);
        }
        return blocks;
    }

    /// A mesh that two assets have is in the packs of both, and is read from the last.
    void share(format::Text name, std::span<const Block> blocks) {
        if (blocks.empty()) return;
        format::DraftSections sections;
        sections.info.emplace_back();
        for (const Block& block : blocks)
            *block.range = format::append_bytes(sections.shared_data, block.bytes, block.alignment);

        const std::uint64_t number =
            number_of(format::write_pack({.kind = PackKind::shared}, sections), name);
        for (const Block& block : blocks)
            block.range->offset += number << format::ByteRange::kOffsetBits;
    }

    /// From 1.
    std::uint64_t number_of(std::string bytes, format::Text name) {
        const Digest id = digest_of(bytes);
        const auto [known, is_new] = numbers_.try_emplace(id, shared_.size() + 1);
        if (!is_new) return known->second;

        format::Header header;
        std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
        const std::string& file = files_.emplace_back(file_of_shared_pack(id));
        draft_.shared_files.push_back({.file = draft_.add_text(file),
                                       .name = name,
                                       .size = bytes.size(),
                                       .checksum = header.checksum});
        shared_.push_back({id, std::move(bytes)});
        return known->second;
    }

    static std::vector<std::byte> what_is_left_of(std::span<const Block> blocks) {
        std::vector<std::byte> section;
        for (const Block& block : blocks) {
            if (block.range->shared_number() == 0)
                *block.range = format::append_bytes(section, block.bytes, block.alignment);
        }
        return section;
    }

    const Pack& whole_;
    Redraft draft_;
    std::vector<Block> trees_;
    std::vector<Block> buffers_; ///< Each mesh's vertices, and then its indices.
    std::vector<Block> images_;

    std::vector<BakedSharedPack> shared_;
    std::map<Digest, std::uint64_t> numbers_;
    std::deque<std::string> files_; ///< The draft's texts must outlive it.
};

} // namespace

std::vector<Digest> ids_of(std::span<const BakedSharedPack> packs) {
    std::vector<Digest> ids;
    ids.reserve(packs.size());
    for (const BakedSharedPack& pack : packs)
        ids.push_back(pack.id);
    return ids;
}

std::string file_of_shared_pack(const Digest& id) {
    return std::string(format::kSharedFolder) + to_hex(id) + std::string(format::kExtension);
}

SplitPack split_off_shared(const Pack& whole) {
    assert(whole.shared_files().empty());
    return Splitter(whole).run();
}

} // namespace levelcook

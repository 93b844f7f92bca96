#include "cooker/reports/diff_digests.hpp"

#include "cooker/hash/digest.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/table.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <type_traits>
#include <vector>

namespace levelcook::diff {

using namespace levelpack;

namespace {

/// For plain values without padding.
template <class T> std::string_view raw_bytes_of(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

Digest digest_of_draw(const Pack& pack, const Draw& draw) {
    // An index of -1 gives the default material, or a texture whose id is zero.
    const Material material = pack.materials()[static_cast<std::size_t>(draw.material)];
    const Mesh mesh = pack.meshes()[draw.mesh];

    Hasher hasher;
    hasher.add(raw_bytes_of(mesh.id));
    hasher.add(raw_bytes_of(draw.transform));
    hasher.add(raw_bytes_of(material.base_color));
    hasher.add(raw_bytes_of(material.emissive));
    hasher.add(raw_bytes_of(material.metallic));
    hasher.add(raw_bytes_of(material.roughness));
    for (const TextureSlot* slot : slots_of(material)) {
        const Texture texture = pack.textures()[static_cast<std::size_t>(slot->texture)];
        hasher.add(raw_bytes_of(texture.id));
    }
    return hasher.digest();
}

} // namespace

Digest digest_of_look(const Pack& pack, Table<Draw> draws) {
    std::vector<Digest> parts;
    parts.reserve(draws.size());
    for (const Draw& draw : draws)
        parts.push_back(digest_of_draw(pack, draw));
    std::ranges::sort(parts);

    Hasher hasher;
    for (const Digest& part : parts)
        hasher.add(raw_bytes_of(part));
    return hasher.digest();
}

Digest digest_of_place(const Transform& transform) { return digest_of(raw_bytes_of(transform)); }

} // namespace levelcook::diff

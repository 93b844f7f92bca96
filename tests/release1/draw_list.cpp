// What a renderer written against release 1 does with a pack: draw_list PACK.

#include <levelpack/levelpack.hpp>

#include <iostream>
#include <span>
#include <type_traits>

using namespace levelpack;

static_assert(std::is_same_v<decltype(Mesh::lods), std::span<const Lod>>);
static_assert(std::is_same_v<decltype(Mesh::layout), VertexLayout>);
static_assert(std::is_same_v<decltype(Asset::draws), Table<Draw>>);
static_assert(std::is_same_v<decltype(Asset::transforms), std::span<const Transform>>);
static_assert(std::is_same_v<decltype(Material::normal_texture), TextureSlot>);

// Games fill these by position, so their fields keep their order.
constexpr PlayerBody kBody{0.3F, 1.8F, 0.4F, 45, 1};
static_assert(kBody.height == 1.8F && kBody.slope == 45 && kBody.jump == 1);
constexpr VertexLayout kLayout{48, 0, 12, 24, 32, 40};
static_assert(kLayout.normal == 12 && kLayout.uv1 == 32 && kLayout.color == 40);
constexpr Lod kLod{3, 6, 0.5F};
static_assert(kLod.index_count == 6 && kLod.error == 0.5F);
constexpr TextureSlot kSlot{2, 1, Wrap::clamp, Wrap::mirror, 1, {2, 0, 0, 0, 2, 0}};
static_assert(kSlot.wrap_v == Wrap::mirror && kSlot.uv_transform[0] == 2);
constexpr Draw kDraw{1, 2, 3, {}};
static_assert(kDraw.material == 2 && kDraw.node == 3);

namespace {

void list(const Pack& pack, Table<Draw> draws) {
    for (const Draw& draw : draws) {
        const Mesh mesh = pack.meshes()[draw.mesh];
        std::cout << mesh.vertex_count << " vertices of " << mesh.layout.stride
                  << " bytes at x = " << draw.transform.origin.x << ", indices";
        for (const Lod& lod : mesh.lods)
            std::cout << ' ' << lod.index_count;
        if (draw.material >= 0) {
            const Material material = pack.materials()[static_cast<std::size_t>(draw.material)];
            std::cout << ", " << material.name << ", texture "
                      << material.base_color_texture.texture;
        }
        std::cout << '\n';
    }
}

} // namespace

int main(int count, char** words) {
    if (count != 2) return 2;
    const Pack pack = Pack::open(words[1]).value();
    pack.verify().value();

    const PlayerBody player = pack.player();
    std::cout << "player " << player.radius << ' ' << player.height << ' ' << player.step << ' '
              << player.slope << ' ' << player.jump << '\n';
    list(pack, pack.draws());
    for (const Asset& asset : pack.assets()) {
        std::cout << asset.transforms.size() << " of " << asset.name << '\n';
        list(pack, asset.draws);
    }
    return 0;
}

#include "runtime-loader/format/pack_writer.hpp"
#include "tests/support/pack_bytes.hpp"

#include <catch2/catch.hpp>

#include <future>

namespace support {
namespace {

using namespace levelpack;

/// Fields of one type have numbers of their own, so that one which went to the wrong place would
/// show.
std::string pack_of_one_mesh() {
    constexpr std::int32_t kStride = 48;
    format::DraftSections sections;
    sections.info.push_back({.level_draws = 1, .player = {0.25F, 1.5F, 0.375F, 40, 0.75F}});
    sections.draws.push_back({.mesh = 0, .material = 1, .transform = {.origin = {1, 2, 3}}});
    sections.lods = {{0, 3, 9}, {0, 6, 0}, {6, 3, 0.5F}};
    sections.meshes.push_back(
        {.vertices = format::append_bytes(sections.mesh_data, std::string(kStride, '\0'), 16),
         .indices = format::append_bytes(sections.mesh_data, std::string(18, '\0'), 16),
         .layout = {kStride, 36, 24, 16, 8, 0},
         .vertex_count = 1,
         .index_size = 2,
         .lods = {1, 2}});
    sections.textures.resize(5);
    sections.materials.resize(2);
    sections.materials[1].occlusion_texture = {
        2, 3, Wrap::clamp, Wrap::mirror, 1, {4, 5, 6, 7, 8, 9}};
    sections.materials[1].base_color_texture.texture = 4;
    sections.materials[1].normal_texture.texture = 3;
    sections.materials[1].metallic_roughness_texture.texture = 1;
    sections.materials[1].emissive_texture.texture = 0;
    return format::write_pack({}, sections);
}

TEST_CASE("each field of a record reaches the public struct's field of that name", "[pack]") {
    const std::string bytes = pack_of_one_mesh();
    const Pack pack = open_bytes(bytes).value();
    REQUIRE(pack.verify());

    const PlayerBody player = pack.player();
    CHECK(std::tuple(player.radius, player.height, player.step, player.slope, player.jump) ==
          std::tuple(0.25F, 1.5F, 0.375F, 40.0F, 0.75F));

    const Draw draw = pack.draws()[0];
    CHECK(std::tuple(draw.mesh, draw.material, draw.node) == std::tuple(0U, 1, -1));
    CHECK(draw.transform.origin == Vec3{1, 2, 3});

    const Mesh mesh = pack.meshes()[0];
    const VertexLayout& layout = mesh.layout;
    CHECK(std::tuple(layout.stride, layout.position, layout.normal, layout.uv0, layout.uv1,
                     layout.color) == std::tuple(48, 36, 24, 16, 8, 0));
    REQUIRE(mesh.lods.size() == 2);
    CHECK(std::tuple(mesh.lods[1].first_index, mesh.lods[1].index_count, mesh.lods[1].error) ==
          std::tuple(6U, 3U, 0.5F));

    const Material material = pack.materials()[1];
    CHECK(std::tuple(material.base_color_texture.texture, material.normal_texture.texture,
                     material.metallic_roughness_texture.texture,
                     material.emissive_texture.texture) == std::tuple(4, 3, 1, 0));
    const TextureSlot slot = material.occlusion_texture;
    CHECK(std::tuple(slot.texture, int{slot.uv_set}, int{slot.nearest}) == std::tuple(2, 3, 1));
    CHECK(std::tuple(slot.wrap_u, slot.wrap_v) == std::tuple(Wrap::clamp, Wrap::mirror));
    CHECK(slot.uv_transform == std::array<float, 6>{4, 5, 6, 7, 8, 9});
}

TEST_CASE("levels of detail are the same from any thread, and survive a move of the pack",
          "[pack][threads]") {
    const std::string bytes = pack_of_one_mesh();
    Pack pack = open_bytes(bytes).value();
    const auto read_lods = [&] { return pack.meshes()[0].lods; };
    auto elsewhere = std::async(std::launch::async, read_lods);
    const std::span<const Lod> here = read_lods();
    CHECK(elsewhere.get().data() == here.data());

    const Pack moved = std::move(pack);
    CHECK(moved.meshes()[0].lods.data() == here.data());
    CHECK(here[0].index_count == 6);
}

} // namespace
} // namespace support

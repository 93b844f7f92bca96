#include "cooker/bake/mesh_bake.hpp"
#include "tests/support/numbers.hpp"

#include <catch2/catch.hpp>

#include <cstring>
#include <set>

namespace support {
namespace {

using namespace levelcook;
using namespace levelpack;

template <class T> T read_at(const std::string& bytes, std::size_t offset) {
    T value{};
    REQUIRE(offset + sizeof value <= bytes.size());
    std::memcpy(static_cast<void*>(&value), &bytes[offset], sizeof value);
    return value;
}

std::uint32_t vertex_at(const BakedMesh& mesh, std::size_t corner) {
    if (mesh.index_size == 2) return read_at<std::uint16_t>(mesh.indices, 2 * corner);
    return read_at<std::uint32_t>(mesh.indices, 4 * corner);
}

/// As a GPU would fetch it.
template <class T> T attribute_at(const BakedMesh& mesh, std::size_t corner, std::int32_t offset) {
    const std::size_t start =
        std::size_t{vertex_at(mesh, corner)} * static_cast<std::size_t>(mesh.layout.stride);
    return read_at<T>(mesh.vertices, start + static_cast<std::size_t>(offset));
}

/// `side` by `side` squares in the plane z = 0, facing up, with a gentle hill of `height` on them.
Primitive sheet(std::uint32_t side, float height = 0) {
    Primitive mesh{.smooth = true};
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const auto x = static_cast<float>(column);
            const auto y = static_cast<float>(row);
            mesh.positions.push_back({x, y, height * std::sin(x / 7) * std::sin(y / 7)});
            if (row == side || column == side) continue;
            const std::uint32_t here = row * (side + 1) + column;
            const std::uint32_t above = here + side + 1;
            mesh.indices.insert(mesh.indices.end(),
                                {here, here + 1, above + 1, here, above + 1, above});
        }
    }
    return mesh;
}

/// Two faces that meet at a right angle along the y axis: one faces +z and the other +x.
Primitive fold() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
            .indices = {0, 1, 2, 0, 2, 3}};
}

TEST_CASE("a baked mesh draws the same triangles, wound the same way, with every attribute",
          "[mesh]") {
    using Corner = std::tuple<float, float, float, float, Uv, Uv, Color>;
    using Face = std::array<Corner, 3>;
    const auto from_lowest_corner = [](Face face) {
        std::ranges::rotate(face, std::ranges::min_element(face));
        return face;
    };

    Random random(1);
    Primitive source = sheet(9, 2);
    for (std::size_t i = 0; i < source.positions.size(); ++i) {
        source.normals.push_back({0, 0, i % 2 == 0 ? 1.0F : -1.0F});
        source.uv0.push_back({random.between(0, 1), random.between(0, 1)});
        source.uv1.push_back({random.between(0, 1), random.between(0, 1)});
        source.colors.push_back({static_cast<std::uint16_t>(random.below(65536)), 1, 2, 3});
    }
    const BakedMesh baked = bake_mesh(source, {});
    const format::LayoutRecord& layout = baked.layout;
    REQUIRE(baked.lods.size() == 1);
    REQUIRE(baked.lods[0].index_count == source.indices.size());
    CHECK(layout.stride == 12 + 12 + 8 + 8 + 8);

    std::multiset<Face> expected;
    std::multiset<Face> drawn;
    for (std::size_t first = 0; first < source.indices.size(); first += 3) {
        Face theirs;
        Face ours;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t v = source.indices[first + i];
            const Vec3 given = source.positions[v];
            theirs[i] = {given.x,       given.y,       given.z,         source.normals[v].z,
                         source.uv0[v], source.uv1[v], source.colors[v]};

            const std::size_t corner = first + i;
            const auto stored = attribute_at<Vec3>(baked, corner, layout.position);
            ours[i] = {stored.x,
                       stored.y,
                       stored.z,
                       attribute_at<Vec3>(baked, corner, layout.normal).z,
                       attribute_at<Uv>(baked, corner, layout.uv0),
                       attribute_at<Uv>(baked, corner, layout.uv1),
                       attribute_at<Color>(baked, corner, layout.color)};
        }
        expected.insert(from_lowest_corner(theirs));
        drawn.insert(from_lowest_corner(ours));
    }
    CHECK((drawn == expected));
}

TEST_CASE("equal vertices are welded, and unused ones leave the bounds", "[mesh]") {
    const Primitive square{
        .positions =
            {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {-0.0F, 0, 0}, {1, 1, 0}, {0, 1, 0}, {99, 99, 99}},
        .normals = std::vector<Vec3>(7, {0, 0, 1}),
        .indices = {0, 1, 2, 3, 4, 5}};
    const BakedMesh baked = bake_mesh(square, {});
    CHECK(baked.vertex_count == 4);
    CHECK(baked.bounds == Bounds{{0, 0, 0}, {1, 1, 0}});
    CHECK(baked.layout.uv0 == -1);
    CHECK(baked.layout.color == -1);
}

TEST_CASE("normals that are absent or unusable are made up, at unit length", "[mesh]") {
    Primitive mesh = fold();
    const auto normals_at_the_origin = [&] {
        const BakedMesh baked = bake_mesh(mesh, {});
        std::vector<Vec3> normals;
        for (std::size_t corner = 0; corner < 6; ++corner) {
            if (attribute_at<Vec3>(baked, corner, baked.layout.position) == Vec3{})
                normals.push_back(attribute_at<Vec3>(baked, corner, baked.layout.normal));
        }
        std::ranges::sort(normals, {}, &Vec3::x);
        REQUIRE(normals.size() == 2);
        return normals;
    };
    const Vec3 between{0.70711F, 0, 0.70711F};

    SECTION("flat by default") {
        CHECK(normals_at_the_origin() == std::vector<Vec3>{{0, 0, 1}, {1, 0, 0}});
    }
    SECTION("smooth when asked") {
        mesh.smooth = true;
        CHECK(near(normals_at_the_origin()[0], between));
    }
    SECTION("smooth in place of a zero or a NaN") {
        mesh.normals.assign(4, {GENERATE(0.0F, NAN), 0, 0});
        CHECK(near(normals_at_the_origin()[0], between));
    }
    SECTION("a long one keeps its direction") {
        mesh.normals.assign(4, {0, 3, 4});
        CHECK(near(normals_at_the_origin()[0], {0, 0.6F, 0.8F}));
    }
}

TEST_CASE("indices have 16 bits until a mesh has 65,535 vertices", "[mesh]") {
    const auto [count, index_size] =
        GENERATE(table<std::uint32_t, std::uint32_t>({{65'534, 2}, {65'535, 4}}));
    Primitive strip{.normals = std::vector<Vec3>(count, {0, 0, 1})};
    for (std::uint32_t v = 0; v < count; ++v) {
        strip.positions.push_back({static_cast<float>(v), static_cast<float>(v % 2), 0});
        if (v >= 2) strip.indices.insert(strip.indices.end(), {v - 2, v - 1, v});
    }
    const BakedMesh baked = bake_mesh(strip, {});
    CHECK(baked.vertex_count == count);
    CHECK(baked.index_size == index_size);
    CHECK(baked.indices.size() == strip.indices.size() * index_size);
}

TEST_CASE("each level of detail has about its share of the triangles, and covers the mesh",
          "[mesh]") {
    constexpr std::uint32_t kSide = 30;
    const std::array shares{0.5F, 0.1F};
    const BakedMesh baked = bake_mesh(sheet(kSide, 1), {{shares.begin(), shares.end()}});
    REQUIRE(baked.lods.size() == 3);
    CHECK(baked.lods[0].error == 0);
    for (std::size_t level = 1; level < baked.lods.size(); ++level) {
        const format::LodRecord& lod = baked.lods[level];
        CHECK(lod.index_count == Approx(6 * kSide * kSide * shares[level - 1]).epsilon(0.05));
        CHECK(lod.error >= baked.lods[level - 1].error);

        float area_from_above = 0;
        for (std::size_t corner = lod.first_index; corner < lod.first_index + lod.index_count;
             corner += 3) {
            const auto at = [&](std::size_t i) {
                return attribute_at<Vec3>(baked, corner + i, baked.layout.position);
            };
            area_from_above += cross(at(1) - at(0), at(2) - at(0)).z / 2;
        }
        CHECK(area_from_above == Approx(kSide * kSide).epsilon(0.01));
    }
}

TEST_CASE("a mesh that cannot get simpler still has every level", "[mesh]") {
    const Primitive triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}};
    const BakedMesh baked = bake_mesh(triangle, {.shares = {0.5F, 0.25F}});
    REQUIRE(baked.lods.size() == 3);
    CHECK(baked.lods[2].index_count == 3);
}

TEST_CASE("a mesh's id follows its content", "[mesh]") {
    Primitive mesh = fold();
    const ContentId id = bake_mesh(mesh, {}).id;
    mesh.material = 4;
    CHECK(bake_mesh(mesh, {}).id == id);
    mesh.positions[3].z = 2;
    CHECK(bake_mesh(mesh, {}).id != id);
}

} // namespace
} // namespace support

#include "validator/import/gltf/gltf_meshes.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_accessors.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_poses.hpp"
#include "validator/import/gltf/gltf_primitive_data.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

// How far a mesh may stray from its stated bounds. The three are added.
constexpr double kCompressionSlack = 0.02; // share of its size: compression moves vertices
constexpr double kRoundingSlack = 1e-4;    // share of its coordinates: exporters print few digits
constexpr double kLeastSlack = 1e-3;       // the mesh's units: for a tiny mesh at the origin

/// In one file. It bounds the memory that meshes which share an accessor can ask for.
constexpr std::size_t kMostEdges = 10'000'000;

/// Nothing for a primitive without a surface: points, lines, or no positions at all.
std::optional<DrawMode> surface_mode(const File& file, const Json& primitive) {
    constexpr auto kUsualMode = static_cast<std::uint64_t>(DrawMode::triangles);
    constexpr auto kLastMode = static_cast<std::uint64_t>(DrawMode::triangle_fan);
    const std::uint64_t number = file.size(primitive, "mode", kUsualMode);
    if (number > kLastMode) file.fail(primitive, "a mesh has a drawing mode that does not exist");

    const auto mode = static_cast<DrawMode>(number);
    if (mode < DrawMode::triangles || !primitive["attributes"]["POSITION"]) return std::nullopt;
    return mode;
}

std::uint64_t triangles_drawn(DrawMode mode, std::uint64_t corners) {
    if (mode == DrawMode::triangles) return corners / 3;
    return corners > 2 ? corners - 2 : 0;
}

bool strays_from_bounds(std::span<const Vec3> positions, Vec3d low, Vec3d high) {
    Bounds found;
    for (const Vec3 position : positions)
        found.add(position);

    const double low_error = largest(absolute(found.min.as<double>() - low));
    const double high_error = largest(absolute(found.max.as<double>() - high));
    const double error = std::max(low_error, high_error);

    const double extent = largest(high - low);
    const double magnitude = largest(absolute(high));
    const double slack = kCompressionSlack * extent + kRoundingSlack * magnitude + kLeastSlack;
    return std::isfinite(error) && error > slack;
}

std::vector<Color> colors_from(const std::vector<float>& rgba) {
    std::vector<Color> colors;
    for (const auto& [red, green, blue, alpha] : regroup<std::array<float, 4>>(rgba))
        colors.push_back(to_color(red, green, blue, alpha));
    return colors;
}

} // namespace

std::uint64_t count_triangles(const File& file, const Json& mesh) {
    std::uint64_t total = 0;
    for (const Json& primitive : mesh["primitives"].items()) {
        const std::optional<DrawMode> mode = surface_mode(file, primitive);
        if (!mode) continue;

        const Json& indices = primitive["indices"];
        const Json& corners = indices ? indices : primitive["attributes"]["POSITION"];
        total += triangles_drawn(*mode, element_count(file, corners));
        file.context.check_triangle_count(total);
    }
    return total;
}

ModelMesh MeshReader::read(const Json& mesh, const Pose& pose) {
    ModelMesh result;
    result.name = mesh["name"].string();
    for (const Json& property : mesh["extras"].members())
        result.property_names.emplace_back(property.key());
    for (const Json& source : mesh["primitives"].items()) {
        const std::optional<DrawMode> mode = surface_mode(file_, source);
        if (!mode) {
            add_edges(source, result);
            continue;
        }

        Primitive primitive = read_primitive(source, *mode, pose);
        if (!primitive.indices.empty()) result.primitives.push_back(std::move(primitive));
    }
    return result;
}

void MeshReader::add_edges(const Json& source, ModelMesh& mesh) {
    const auto mode = code_from<DrawMode>(source["mode"]);
    const bool has_lines = mode > DrawMode::points && mode < DrawMode::triangles;
    if (!has_lines || !source["attributes"]["POSITION"]) return;

    std::vector<Vec3> positions;
    std::vector<std::uint32_t> order;
    try {
        PrimitiveData data(file_, buffers_, source);
        positions = data.take_positions();
        order = data.take_line_corners();
    } catch (const ModelRefusal&) {
        return; // only a path needs them, and it will say that it has none
    }
    if (edges_read_ += order.size(); edges_read_ > kMostEdges) return;

    if (mode == DrawMode::line_loop && !order.empty()) order.push_back(order.front());
    const std::size_t stride = mode == DrawMode::lines ? 2 : 1;
    for (std::size_t i = 0; i + 1 < order.size(); i += stride)
        mesh.edges.push_back({positions[order[i]], positions[order[i + 1]]});
}

Primitive MeshReader::read_primitive(const Json& source, DrawMode mode, const Pose& pose) {
    PrimitiveData data(file_, buffers_, source);
    Primitive primitive;
    primitive.positions = data.take_positions();
    check_stated_bounds(source, primitive.positions);

    primitive.normals = regroup<Vec3>(data.take_attribute("NORMAL"));
    if (!primitive.normals.empty())
        primitive.tangents = regroup<Tangent>(data.take_attribute("TANGENT"));
    primitive.uv0 = regroup<Uv>(data.take_attribute("TEXCOORD_0"));
    primitive.uv1 = regroup<Uv>(data.take_attribute("TEXCOORD_1"));
    primitive.colors = colors_from(data.take_attribute("COLOR_0"));
    if (const Json& material = source["material"])
        primitive.material = static_cast<int>(file_.index_in("materials", material));
    primitive.indices = data.take_triangles(mode);

    apply_pose(file_, buffers_, data, pose, primitive);
    return primitive;
}

// A .bin from another export is read without a fault, as the wrong numbers. Only this gives it
// away.
void MeshReader::check_stated_bounds(const Json& source, std::span<const Vec3> positions) {
    const Json& accessor = file_.entry("accessors", source["attributes"]["POSITION"]);
    const std::optional<Vec3d> low = accessor["min"].vector();
    const std::optional<Vec3d> high = accessor["max"].vector();

    // The bounds of a normalised accessor are of its stored integers.
    const bool can_compare = low && high && !accessor["normalized"].flag();
    if (reported_wrong_bounds_ || !can_compare) return;
    if (!strays_from_bounds(positions, *low, *high)) return;

    reported_wrong_bounds_ = true;
    file_.context.out.add(
        Code::model_bounds_mismatch, file_.at(accessor),
        fmt::format("a mesh of {} is not of the size that the file states for it",
                    file_.context.quoted_name()),
        "if it has a .bin file, that may be from another export; export the model again");
}

} // namespace levelcook::gltf

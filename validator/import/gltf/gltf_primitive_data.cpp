#include "validator/import/gltf/gltf_primitive_data.hpp"

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_accessors.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_draco.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>
#include <utility>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

std::array<std::uint32_t, 3> nth_triangle(const std::vector<std::uint32_t>& order, DrawMode mode,
                                          std::size_t n) {
    if (mode == DrawMode::triangle_fan) return {order[n + 1], order[n + 2], order[0]};

    // Every other triangle of a strip is turned over, so that all face one way.
    assert(mode == DrawMode::triangle_strip);
    if (n % 2 == 1) return {order[n], order[n + 2], order[n + 1]};
    return {order[n], order[n + 1], order[n + 2]};
}

std::vector<std::uint32_t> as_triangle_list(std::vector<std::uint32_t> order, DrawMode mode) {
    if (mode == DrawMode::triangles) {
        const std::size_t left_over = order.size() % 3;
        order.resize(order.size() - left_over);
        return order;
    }

    std::vector<std::uint32_t> list;
    for (std::size_t n = 0; n + 2 < order.size(); ++n) {
        const auto [a, b, c] = nth_triangle(order, mode, n);
        const bool is_stitch = a == b || b == c || c == a; // it only joins two strips
        if (!is_stitch) list.insert(list.end(), {a, b, c});
    }
    return list;
}

} // namespace

PrimitiveData::PrimitiveData(const File& file, Buffers& buffers, const Json& primitive)
    : file_(file), buffers_(buffers), primitive_(primitive),
      draco_(decode_draco(file, buffers, primitive)) {}

std::vector<Vec3> PrimitiveData::take_positions() {
    std::vector<Vec3> positions = regroup<Vec3>(take_floats("POSITION"));
    vertex_count_ = positions.size();
    return positions;
}

std::vector<float> PrimitiveData::take_attribute(const std::string& name) {
    const Json& index = primitive_["attributes"][name];
    if (!index) return {};

    std::vector<float> values = take_floats(name);
    if (values.size() != vertex_count_ * width_of_attribute(name))
        file_.fail(index, fmt::format("a mesh's {} has another count than its positions", name));
    return values;
}

std::vector<std::uint32_t> PrimitiveData::take_triangles(DrawMode mode) {
    std::vector<std::uint32_t> indices =
        draco_ ? std::move(draco_->indices) : as_triangle_list(drawing_order(), mode);
    if (!indices.empty() && std::ranges::max(indices) >= vertex_count_)
        file_.fail(primitive_, "a face uses a vertex that the mesh does not have");
    return indices;
}

std::vector<std::uint32_t> PrimitiveData::take_line_corners() {
    std::vector<std::uint32_t> order = drawing_order();
    if (!order.empty() && std::ranges::max(order) >= vertex_count_)
        file_.fail(primitive_, "a line uses a vertex that the mesh does not have");
    return order;
}

std::vector<float> PrimitiveData::take_floats(const std::string& name) {
    if (draco_ && draco_->attributes.contains(name)) return std::move(draco_->attributes[name]);
    return read_floats(file_, buffers_, primitive_["attributes"][name], width_of_attribute(name));
}

std::vector<std::uint32_t> PrimitiveData::drawing_order() {
    if (const Json& indices = primitive_["indices"]) return read_indices(file_, buffers_, indices);

    std::vector<std::uint32_t> as_listed(vertex_count_);
    std::iota(as_listed.begin(), as_listed.end(), 0U);
    return as_listed;
}

} // namespace levelcook::gltf

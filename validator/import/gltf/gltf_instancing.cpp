#include "validator/import/gltf/gltf_instancing.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_accessors.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_matrices.hpp"

#include <array>
#include <cassert>
#include <cstddef>
#include <span>
#include <string_view>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

const Json& instance_attributes(const Json& node) {
    return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

/// One value for each instance. All are `usual` when the node has no list of that name.
template <std::size_t Width>
std::vector<std::array<float, Width>> read_instance_list(const File& file, Buffers& buffers,
                                                         const Json& node, std::string_view name,
                                                         const std::array<float, Width>& usual) {
    const std::size_t count = instance_count(file, node);
    std::vector<std::array<float, Width>> values;
    if (const Json& index = instance_attributes(node)[name])
        values = regroup<std::array<float, Width>>(read_floats(file, buffers, index, Width));
    else
        values.assign(count, usual);

    if (count == 0 || values.size() != count)
        file.fail(node, "its lists of instances differ in length");
    return values;
}

} // namespace

bool is_instanced(const Json& node) { return !instance_attributes(node).members().empty(); }

std::uint64_t instance_count(const File& file, const Json& node) {
    const std::span<const Json> lists = instance_attributes(node).members();
    return lists.empty() ? 1 : element_count(file, lists[0]);
}

std::vector<Matrix> read_instances(const File& file, Buffers& buffers, const Json& node,
                                   const Matrix& world) {
    assert(is_instanced(node));
    const auto moves = read_instance_list<3>(file, buffers, node, "TRANSLATION", {0, 0, 0});
    const auto turns = read_instance_list<4>(file, buffers, node, "ROTATION", {0, 0, 0, 1});
    const auto scales = read_instance_list<3>(file, buffers, node, "SCALE", {1, 1, 1});

    std::vector<Matrix> instances(moves.size());
    for (std::size_t i = 0; i < instances.size(); ++i)
        instances[i] = world * matrix_from_parts(moves[i], turns[i], scales[i]);
    return instances;
}

} // namespace levelcook::gltf

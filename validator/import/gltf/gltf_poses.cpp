#include "validator/import/gltf/gltf_poses.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/base/transforms.hpp"
#include "validator/import/gltf/gltf_accessors.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_matrices.hpp"
#include "validator/import/gltf/gltf_primitive_data.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <string_view>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

constexpr std::size_t kJointsPerSet = 4; // for each vertex, in each of JOINTS_0, JOINTS_1, ...

/// The weighted sum of the joints that move one vertex.
struct JointBlend {
    Matrix matrix = scaling({0, 0, 0});
    double total_weight = 0;

    void add(const Matrix& joint, double weight) {
        matrix.x += joint.x * weight;
        matrix.y += joint.y * weight;
        matrix.z += joint.z * weight;
        matrix.origin += joint.origin * weight;
        total_weight += weight;
    }
};

Vec3& vector_in(Vec3& value) { return value; }
Vec3& vector_in(Tangent& value) { return value.direction; }

/// Adds a target's share to the `values` of the attribute of that name.
template <class Attribute>
void morph_attribute(const File& file, Buffers& buffers, const Json& target, std::string_view name,
                     float weight, std::vector<Attribute>& values) {
    const Json& index = target[name];
    if (!index || values.empty()) return;

    const std::vector<Vec3> moves = regroup<Vec3>(read_floats(file, buffers, index, 3));
    if (moves.size() != values.size())
        file.fail(target, "a shape key has another count than its mesh");

    for (std::size_t vertex = 0; vertex < values.size(); ++vertex)
        vector_in(values[vertex]) += moves[vertex] * weight;
}

void apply_morph_targets(const File& file, Buffers& buffers, std::span<const Json> targets,
                         std::span<const double> weights, Primitive& primitive) {
    const std::size_t count = std::min(targets.size(), weights.size());
    for (std::size_t i = 0; i < count; ++i) {
        if (weights[i] == 0) continue;

        const auto weight = static_cast<float>(weights[i]);
        morph_attribute(file, buffers, targets[i], "POSITION", weight, primitive.positions);
        morph_attribute(file, buffers, targets[i], "NORMAL", weight, primitive.normals);
        morph_attribute(file, buffers, targets[i], "TANGENT", weight, primitive.tangents);
    }
}

bool has_joint_set(const Json& primitive, int set) {
    return static_cast<bool>(primitive["attributes"][fmt::format("JOINTS_{}", set)]);
}

void blend_joint_set(const File& file, PrimitiveData& data, int set, std::span<const Matrix> joints,
                     std::vector<JointBlend>& blends) {
    const std::vector<float> numbers = data.take_attribute(fmt::format("JOINTS_{}", set));
    const std::vector<float> weights = data.take_attribute(fmt::format("WEIGHTS_{}", set));
    if (weights.size() != numbers.size()) file.fail(data.json(), "a skinned mesh has no weights");
    assert(numbers.size() == blends.size() * kJointsPerSet);

    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (weights[i] == 0) continue;

        const bool exists = numbers[i] >= 0 && numbers[i] < static_cast<float>(joints.size());
        if (!exists) file.fail(data.json(), "a vertex uses a bone that the skeleton does not have");

        const Matrix& joint = joints[static_cast<std::size_t>(numbers[i])];
        blends[i / kJointsPerSet].add(joint, weights[i]);
    }
}

void apply_skin(const File& file, PrimitiveData& data, std::span<const Matrix> joints,
                Primitive& primitive) {
    std::vector<JointBlend> blends(primitive.positions.size());
    for (int set = 0; has_joint_set(data.json(), set); ++set)
        blend_joint_set(file, data, set, joints, blends);

    for (std::size_t vertex = 0; vertex < blends.size(); ++vertex) {
        const JointBlend& blend = blends[vertex];
        if (blend.total_weight == 0) continue;

        // The weights should add up to 1, but need not.
        const Vec3d weighted = blend.matrix.point(primitive.positions[vertex].as<double>());
        primitive.positions[vertex] = (weighted / blend.total_weight).as<float>();
        if (!primitive.normals.empty())
            primitive.normals[vertex] = transform_normal(blend.matrix, primitive.normals[vertex]);
        if (!primitive.tangents.empty()) {
            Vec3& direction = primitive.tangents[vertex].direction;
            direction = blend.matrix.direction(direction.as<double>()).as<float>();
        }
    }
}

/// One for each joint at least. A skin that states none means the identity.
std::vector<Matrix> read_inverse_binds(const File& file, Buffers& buffers, const Json& skin) {
    const std::size_t joint_count = skin["joints"].items().size();
    const Json& index = skin["inverseBindMatrices"];
    if (!index) return std::vector<Matrix>(joint_count);

    const std::vector<float> values = read_floats(file, buffers, index, kMatrixWidth);
    std::vector<Matrix> matrices;
    for (const auto& cells : regroup<std::array<float, kMatrixWidth>>(values))
        matrices.push_back(matrix_from_columns(cells));

    if (matrices.size() < joint_count) file.fail(skin, "a skeleton lacks a bind pose");
    return matrices;
}

} // namespace

std::vector<double> morph_weights_of(const Json& node, const Json& mesh) {
    const Json& list = node["weights"] ? node["weights"] : mesh["weights"];
    std::vector<double> weights;
    for (const Json& weight : list.items())
        weights.push_back(weight.number());
    return weights;
}

std::vector<Matrix> read_joints(const File& file, Buffers& buffers, const Json& skin,
                                std::span<const Matrix> worlds) {
    const std::vector<Matrix> inverse_binds = read_inverse_binds(file, buffers, skin);
    const std::span<const Json> nodes = skin["joints"].items();

    std::vector<Matrix> joints(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i)
        joints[i] = worlds[file.index_in("nodes", nodes[i])] * inverse_binds[i];
    return joints;
}

void apply_pose(const File& file, Buffers& buffers, PrimitiveData& data, const Pose& pose,
                Primitive& primitive) {
    const std::span<const Json> targets = data.json()["targets"].items();
    apply_morph_targets(file, buffers, targets, pose.morph_weights, primitive);

    const bool is_skinned = !pose.joints.empty() && has_joint_set(data.json(), 0);
    if (is_skinned) apply_skin(file, data, pose.joints, primitive);
}

} // namespace levelcook::gltf

#include "validator/level/range_check.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr double kNotFinite = std::numeric_limits<double>::quiet_NaN();
constexpr double kPastEveryFloat = 1e39; // metres; the largest float is 3.4e38
constexpr double kMetresPerKilometre = 1000;

/// With a corner that is not finite if any vertex is not.
Bounds measure_mesh(const ModelMesh& mesh) {
    const auto is_finite_point = [](Vec3 point) { return is_finite(point); };
    for (const Primitive& primitive : mesh.primitives) {
        if (!std::ranges::all_of(primitive.positions, is_finite_point))
            return {.min = {}, .max = splat(kUnlimited)};
    }
    return mesh.bounds();
}

/// The node, or else its nearest ancestor that a designer could find by name.
const ModelNode& nearest_named(const Model& model, const ModelNode& node) {
    const ModelNode* named = &node;
    while (named->name.empty() && named->parent >= 0)
        named = &model.nodes[static_cast<std::size_t>(named->parent)];
    return *named;
}

/// Makes one report of an error at most.
void check_node_range(const Model& model, const ModelNode& node,
                      const std::vector<Bounds>& mesh_bounds, RangeCheck& range) {
    const auto where = [&] { return model.at(nearest_named(model, node)); };

    const Bounds base = node.base ? Bounds{*node.base, *node.base} : Bounds{};
    if (!range.check(node.world, base, where)) return;
    if (node.mesh < 0) return;

    const Bounds& bounds = mesh_bounds[static_cast<std::size_t>(node.mesh)];
    for (const Matrix& placement : node.placements()) {
        if (!range.check(placement, bounds, where)) return;
    }
}

} // namespace

double RangeCheck::reach(const Matrix& transform, const Bounds& local) {
    if (!is_finite(transform.as<float>()))
        return is_finite(transform) ? kPastEveryFloat : kNotFinite;
    if (local.empty()) return largest(absolute(transform.origin));
    if (!is_finite(local.max)) return kNotFinite;

    const Vec3d low = local.min.as<double>();
    const Vec3d high = local.max.as<double>();
    const Vec3d center = transform.point((low + high) * 0.5);
    const Vec3d half_extents = transformed_extents(transform, (high - low) * 0.5);
    return largest(absolute(center) + half_extents);
}

void RangeCheck::report(double distance, const Location& where) {
    const std::string name = where.node.empty() ? "an unnamed object" : quote(where.node);
    const double kilometres = distance / kMetresPerKilometre;

    if (std::isnan(distance)) {
        all_passed_ = false;
        out_.add(Code::not_finite, where,
                 name + " has a vertex or a transform that is not finite (NaN or infinite)",
                 "look for a broken modifier or driver, or a parent with a scale of 0, and export "
                 "it again");
    } else if (distance > kFarthest) {
        all_passed_ = false;
        out_.add(Code::out_of_bounds, where,
                 fmt::format("{} reaches {} km from the origin, past the limit of 1,000 km", name,
                             rounded(kilometres)),
                 "look for a stray vertex or a wrong unit");
    } else if (!has_warned_) {
        has_warned_ = true;
        out_.add(Code::far_from_origin, where,
                 fmt::format("{} reaches {} km from the origin; beyond 16 km, positions move in "
                             "steps of 2 mm or more",
                             name, rounded(kilometres)),
                 "move the level closer to the origin");
    }
}

std::optional<std::vector<Bounds>> measure_model(const Model& model, Diagnostics& out) {
    std::vector<Bounds> mesh_bounds(model.meshes.size());
    std::ranges::transform(model.meshes, mesh_bounds.begin(), measure_mesh);

    RangeCheck range(out);
    for (const ModelNode& node : model.nodes)
        check_node_range(model, node, mesh_bounds, range);

    if (!range.all_passed()) return std::nullopt;
    return mesh_bounds;
}

} // namespace levelcook

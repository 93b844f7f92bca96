#include "validator/level/range_check.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

// With a corner that is not finite if any vertex is not.
Bounds measure(const ModelMesh& mesh) {
    for (const Primitive& primitive : mesh.primitives)
        if (!std::ranges::all_of(primitive.positions, [](Vec3 p) { return is_finite(p); }))
            return {{}, splat(kUnlimited)};
    return mesh.bounds();
}

} // namespace

double RangeCheck::reach(const Matrix& transform, const Bounds& local) {
    if (!is_finite(transform.as<float>())) return is_finite(transform) ? 1e39 : NAN;
    if (local.empty()) return largest(absolute(transform.origin));
    if (!is_finite(local.max)) return NAN;
    const Vec3d low = local.min.as<double>(), high = local.max.as<double>();
    return largest(absolute(transform.point((low + high) * 0.5)) +
                   transformed_extents(transform, (high - low) * 0.5));
}

void RangeCheck::report(double distance, const Location& where) {
    const std::string name = where.node.empty() ? "an unnamed object" : quote(where.node);
    all_passed_ = all_passed_ && distance <= kFarthest;
    if (std::isnan(distance))
        out_.add(Code::not_finite, where,
                 name + " has a vertex or a transform that is not finite (NaN or infinite)",
                 "look for a broken modifier or driver, or a parent with a scale of 0, and export "
                 "it again");
    else if (distance > kFarthest)
        out_.add(Code::out_of_bounds, where,
                 fmt::format("{} reaches {} km from the origin, past the limit of 1,000 km", name,
                             rounded(distance / 1000)),
                 "look for a stray vertex or a wrong unit");
    else if (!std::exchange(warned_, true))
        out_.add(Code::far_from_origin, where,
                 fmt::format("{} reaches {} km from the origin; beyond 16 km, positions move in "
                             "steps of 2 mm or more",
                             name, rounded(distance / 1000)),
                 "move the level closer to the origin");
}

std::optional<std::vector<Bounds>> measure_model(const Model& model, Diagnostics& out) {
    std::vector<Bounds> bounds(model.meshes.size());
    std::ranges::transform(model.meshes, bounds.begin(), measure);
    RangeCheck range(out);
    for (const ModelNode& node : model.nodes) {
        const auto where = [&] {
            const ModelNode* named = &node;
            while (named->name.empty() && named->parent >= 0)
                named = &model.nodes[static_cast<std::size_t>(named->parent)];
            return model.at(*named);
        };
        if (!range.check(node.world, node.base ? Bounds{*node.base, *node.base} : Bounds{},
                         where) ||
            node.mesh < 0)
            continue;
        for (const Matrix& placement : node.placements())
            if (!range.check(placement, bounds[static_cast<std::size_t>(node.mesh)], where)) break;
    }
    return range.all_passed() ? std::optional(std::move(bounds)) : std::nullopt;
}

} // namespace levelcook

#include "validator/level/marked_bodies.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/placement.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/transforms.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/level_nodes.hpp"
#include "validator/level/node_tree.hpp"
#include "validator/level/range_check.hpp"

#include <levelpack/gameplay.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres a second, for a body that has no `lc_seconds`: a lift's pace.
constexpr float kUsualTravelSpeed = 2;
/// Seconds. A track of no length still needs two times.
constexpr float kShortestTravel = 0.001F;

/// A body is moved by the difference from its rest, which therefore needs an inverse.
Matrix rest_pose_of(const AssembledNode& node) {
    const Matrix stored = node.transform.as<float>().as<double>();
    if (format::can_place(stored)) return stored;
    return translation(stored.origin) * turning(node.rotation);
}

std::vector<TrackKey> track_of_travel(const Markup& markup, const AssembledBody& body) {
    const MarkValue* travel = markup.find(body.node, MarkKey::travel);
    if (travel == nullptr) return {};

    const Vec3 offset = travel->points.front();
    float seconds = std::max(length(offset) / kUsualTravelSpeed, kShortestTravel);
    if (const MarkValue* given = markup.find(body.node, MarkKey::seconds))
        seconds = static_cast<float>(given->number);

    const Vec3 start = body.rest.origin.as<float>();
    return {{0, start, {}}, {seconds, start + offset, {}}};
}

/// Such as a door under a keyed hinge. Returns the keyed nodes that it has spoken of.
std::set<std::size_t> warn_of_keys_above_bodies(const Model& model, const Assembly& assembly,
                                                Diagnostics& out) {
    std::set<int> keyed;
    for (const ModelMotion& motion : model.motions)
        keyed.insert(static_cast<int>(motion.node));

    std::set<std::size_t> reported;
    for (const AssembledBody& body : assembly.bodies) {
        if (!body.track.empty() || body.parent >= 0) continue;
        int above = assembly.node_at(body.node).parent;
        while (above >= 0 && !keyed.contains(above))
            above = assembly.node_at(above).parent;
        if (above < 0 || !reported.insert(static_cast<std::size_t>(above)).second) continue;

        const std::string hinge = quote(assembly.node_at(above).name);
        out.add(Code::markup_ignored, assembly.locate(body.node),
                fmt::format("{} has no track, since the keyframes are those of {}, above it",
                            quote(assembly.node_at(body.node).name), hinge),
                "move its marks to " + hinge);
    }
    return reported;
}

} // namespace

void add_bodies(const Markup& markup, Assembly& assembly) {
    const auto is_body = [&](int node) { return markup.is_body(node); };
    if (std::ranges::none_of(markup.marked_nodes(), is_body)) return;

    assembly.body_of_node.assign(assembly.nodes.size(), -1);
    const NodeTree tree(assembly.nodes);
    for (const int node : tree.order()) {
        int& body = assembly.body_of_node[static_cast<std::size_t>(node)];
        body = assembly.body_of(assembly.node_at(node).parent);
        if (!is_body(node)) continue;

        AssembledBody added{
            .node = node, .parent = body, .rest = rest_pose_of(assembly.node_at(node))};
        added.track = track_of_travel(markup, added);
        body = static_cast<int>(assembly.bodies.size());
        assembly.bodies.push_back(std::move(added));
    }
}

std::set<std::size_t> add_keyframes(const Model& model, Assembly& assembly, Diagnostics& out) {
    std::set<std::size_t> used;
    RangeCheck range(out);
    for (const ModelMotion& motion : model.motions) {
        const auto node = static_cast<int>(motion.node);
        if (assembly.body_of(node) < 0) continue;
        AssembledBody& body = assembly.bodies[static_cast<std::size_t>(assembly.body_of(node))];
        if (body.node != node || !body.track.empty()) continue;

        used.insert(motion.node);
        const Matrix from_rest = inverse(body.rest);
        for (const ModelKey& key : motion.keys) {
            if (!range.check(key.world, {}, [&] { return assembly.locate(node); })) break;
            const Matrix turn = decompose_in_level(key.world * from_rest).rotation;
            body.track.push_back({static_cast<float>(key.seconds), key.world.origin.as<float>(),
                                  quaternion_of(turn)});
        }
    }
    used.merge(warn_of_keys_above_bodies(model, assembly, out));
    return used;
}

} // namespace levelcook

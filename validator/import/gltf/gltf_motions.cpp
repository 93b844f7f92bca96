#include "validator/import/gltf/gltf_motions.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/base/transforms.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/gltf/gltf_accessors.hpp"
#include "validator/import/gltf/gltf_curve.hpp"
#include "validator/import/gltf/gltf_matrices.hpp"
#include "validator/import/model.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

/// In one file. It bounds the memory that channels which share an accessor can ask for.
constexpr std::size_t kMostKeys = 2'000'000;

/// The samplers that move one node. Either may be null.
struct Channels {
    const Json* animation = nullptr;
    const Json* translation = nullptr;
    const Json* rotation = nullptr;
};

class MotionReader {
public:
    MotionReader(const File& file, Buffers& buffers, const Hierarchy& hierarchy)
        : file_(file), buffers_(buffers), hierarchy_(hierarchy), model_(file.context.model) {}

    void run(std::vector<std::string>& not_carried) {
        for (std::size_t node = 0; node < hierarchy_.sources.size(); ++node)
            node_of_source_[hierarchy_.sources[node]] = node;
        for (const Json& animation : file_.root()["animations"].items()) {
            for (const Json& channel : animation["channels"].items())
                unless_refused(std::nullopt, [&] { sort_channel(animation, channel); });
        }
        for (const auto& entry : channels_)
            unless_refused(entry.first, [&] { add_motion(entry.first, entry.second); });

        for (const auto& [thing, names] : left_out_)
            not_carried.push_back(
                names.empty() ? thing : thing + " in " + quote_list({names.begin(), names.end()}));
    }

private:
    void leave_out(const std::string& thing, std::optional<std::size_t> node) {
        std::set<std::string>& names = left_out_[thing];
        if (node) names.insert(model_.nodes[model_.nearest_named(*node)].name);
    }

    template <class Read> void unless_refused(std::optional<std::size_t> node, Read read) {
        try {
            read();
        } catch (const ModelRefusal&) {
            leave_out("keyframes that cannot be read", node);
        }
    }

    void sort_channel(const Json& animation, const Json& channel) {
        const Json& target = channel["target"];
        if (!target["node"]) {
            leave_out("an animation of something other than an object", std::nullopt);
            return;
        }
        const auto found = node_of_source_.find(&file_.entry("nodes", target["node"]));
        if (found == node_of_source_.end()) return; // it is outside the scene

        const std::span<const Json> samplers = animation["samplers"].items();
        const std::uint64_t index = file_.size(channel, "sampler");
        if (index >= samplers.size()) file_.fail(channel, "an animation lacks a sampler");
        const Json& sampler = samplers[index];

        const std::string_view path = target["path"].string();
        if (path != "translation" && path != "rotation") {
            // Blender keys the scale too, when it is asked to key the whole transform.
            const bool is_idle = path == "scale" && curve_of(&sampler, 3)->is_constant();
            if (!is_idle) leave_out("an animation of scale or shape", found->second);
            return;
        }

        std::vector<Channels>& actions = channels_[found->second];
        if (actions.empty() || actions.back().animation != &animation)
            actions.push_back({.animation = &animation});
        Channels& channels = actions.back();
        (path == "rotation" ? channels.rotation : channels.translation) = &sampler;
    }

    std::optional<Curve> curve_of(const Json* sampler, std::size_t width) {
        if (sampler == nullptr) return std::nullopt;
        spend_keys(*sampler, element_count(file_, (*sampler)["input"]));
        return Curve(file_, buffers_, *sampler, width);
    }

    void spend_keys(const Json& where, std::uint64_t count) {
        keys_spent_ += count;
        if (keys_spent_ > kMostKeys) file_.fail(where, "it has too many keyframes");
    }

    /// Of several, such as a door's Open and Close, the first that starts where the node stands.
    void add_motion(std::size_t node, const std::vector<Channels>& actions) {
        std::vector<std::pair<const Json*, ModelMotion>> motions;
        for (const Channels& channels : actions) {
            if (std::optional<ModelMotion> motion = motion_of(node, channels))
                motions.emplace_back(channels.animation, *std::move(motion));
        }
        if (motions.empty()) return;

        const auto starts_at_rest = [&](const auto& entry) {
            return is_same_pose(entry.second.keys.front().world, model_.nodes[node].world);
        };
        auto chosen = std::ranges::find_if(motions, starts_at_rest);
        if (chosen == motions.end()) chosen = motions.begin();
        for (const auto& [animation, motion] : motions) {
            if (animation != chosen->first)
                leave_out("the further animation " + quote((*animation)["name"].string()), node);
        }
        model_.motions.push_back(std::move(chosen->second));
    }

    /// Nothing for one that stands still.
    std::optional<ModelMotion> motion_of(std::size_t node, const Channels& channels) {
        const Json& source = *hierarchy_.sources[node];
        const std::optional<Curve> move = curve_of(channels.translation, 3);
        const std::optional<Curve> turn = curve_of(channels.rotation, 4);
        if ((!move || move->is_constant()) && (!turn || turn->is_constant())) return std::nullopt;

        std::set<double> times;
        for (const std::optional<Curve>* curve : {&move, &turn}) {
            if (!*curve) continue;
            for (const double seconds : (*curve)->sample_times())
                times.insert(std::max(seconds, 0.0));
        }
        spend_keys(source, times.size());

        const int parent = model_.nodes[node].parent;
        const Matrix outer =
            parent >= 0 ? model_.nodes[static_cast<std::size_t>(parent)].world : Matrix{};
        const auto rest_move = file_.numbers<3>(source["translation"], {0, 0, 0});
        const auto rest_turn = file_.numbers<4>(source["rotation"], {0, 0, 0, 1});
        const auto scale = file_.numbers<3>(source["scale"], {1, 1, 1});
        const auto world_at = [&](double seconds, Curve::Side side) {
            std::array<double, 3> place = rest_move;
            if (move) std::copy_n(move->at(seconds, side).begin(), place.size(), place.begin());
            return outer *
                   matrix_from_parts(place, turn ? turn->at(seconds, side) : rest_turn, scale);
        };

        ModelMotion motion{.node = node};
        for (const double seconds : times) {
            const Matrix before = world_at(seconds, Curve::Side::before);
            const Matrix after = world_at(seconds, Curve::Side::after);
            if (!is_finite(after.as<float>()) || !is_finite(before.as<float>()))
                file_.fail(source, "a keyframe is not finite");
            if (before != after) motion.keys.push_back({seconds, before});
            motion.keys.push_back({seconds, after});
        }
        return motion;
    }

    const File& file_;
    Buffers& buffers_;
    const Hierarchy& hierarchy_;
    Model& model_;
    std::map<const Json*, std::size_t> node_of_source_;
    std::map<std::size_t, std::vector<Channels>> channels_; ///< By node.
    std::map<std::string, std::set<std::string>> left_out_; ///< With the objects that have it.
    std::uint64_t keys_spent_ = 0;
};

} // namespace

void add_motions(const File& file, Buffers& buffers, const Hierarchy& hierarchy,
                 std::vector<std::string>& not_carried) {
    if (file.root()["animations"].items().empty()) return;
    MotionReader(file, buffers, hierarchy).run(not_carried);
}

} // namespace levelcook::gltf

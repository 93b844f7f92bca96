#include "validator/playtest/stage/things.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/stage/object_boxes.hpp"

#include <levelpack/gameplay.hpp>
#include <levelpack/value.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

class ThingGatherer {
public:
    ThingGatherer(const Assembly& assembly, const Pack& pack, const PlayFrame& frame,
                  const Mechanisms& mechanisms)
        : assembly_(assembly), pack_(pack), frame_(frame), mechanisms_(mechanisms) {}

    std::vector<Thing> run() && {
        for (std::int32_t index = 0; const Collider& collider : pack_.colliders())
            colliders_named_[collider.name].push_back(index++);
        add_zones();
        add_floor_zones();
        add_marks();
        add_tagged_objects();
        part_ladders_from_doors();
        for (Thing& thing : things_)
            place(thing);
        return std::move(things_);
    }

private:
    Thing& add(Thing thing) {
        if (thing.node >= 0) of_node_.try_emplace(thing.node, static_cast<ThingId>(things_.size()));
        return things_.emplace_back(std::move(thing));
    }

    Volume box_of(std::int32_t node) {
        if (!boxes_) boxes_.emplace(assembly_, frame_);
        return boxes_->box_of(node);
    }

    void add_zones() {
        for (const AssembledZone& zone : assembly_.zones) {
            if (!is_finite(inverse(zone.transform))) continue;
            add({.node = zone.node,
                 .name = zone.name,
                 .volumes = {Volume(zone.shape, zone.transform)},
                 .when_missed = Code::play_zone_unreachable});
        }
    }

    void add_floor_zones() {
        const Value zones = pack_.metadata()["zones"];
        for (const auto& [name, colliders] : colliders_named_) {
            if (!zones[name]) continue;
            add({.node = pack_.find_node(name).value_or(Node{}).index,
                 .name = std::string(name),
                 .form = Thing::Form::floor,
                 .colliders = colliders,
                 .when_missed = Code::play_zone_unreachable});
        }
    }

    [[nodiscard]] std::vector<Volume> zones_under(std::int32_t node) const {
        std::vector<Volume> volumes;
        for (const AssembledZone& zone : assembly_.zones) {
            int above = zone.node;
            while (above >= 0 && above != node)
                above = assembly_.node_at(above).parent;
            if (above >= 0 && is_finite(inverse(zone.transform)))
                volumes.emplace_back(zone.shape, zone.transform);
        }
        return volumes;
    }

    /// Nothing for a mark that the playtest has no use for, or that cannot work where it is.
    std::optional<Thing> thing_of(const Mark& mark) {
        Thing thing{.node = mark.node, .name = std::string(mark.name)};
        if (mark.kill || mark.swim || mark.teleport >= 0) {
            thing.volumes = zones_under(mark.node);
            if (!thing.volumes.empty()) return thing;

            const auto colliders = colliders_named_.find(mark.name);
            if (colliders != colliders_named_.end() && !mark.swim) {
                thing.form = Thing::Form::floor;
                thing.colliders = colliders->second;
                thing.volumes = {box_of(mark.node)}; // since namesakes share their collider
                return thing;
            }
        }
        if (!mark.goal && !mark.needed && !mark.door && !mark.ladder) return std::nullopt;

        thing.form = Thing::Form::object;
        thing.volumes = {box_of(mark.node)};
        return thing;
    }

    void add_marks() {
        for (const Mark& mark : pack_.marks()) {
            if (!of_node_.contains(mark.node)) {
                std::optional<Thing> made = thing_of(mark);
                if (!made) continue;
                add(*std::move(made));
            }

            Thing& thing = things_[of_node_.at(mark.node)];
            const bool is_object = thing.form == Thing::Form::object;
            thing.is_goal = mark.goal;
            thing.is_exit = !mark.exit.empty();
            thing.is_key = mark.needed;
            thing.is_door = mark.door;
            thing.is_ladder = mark.ladder;
            thing.is_water = mark.swim && thing.form == Thing::Form::zone;
            thing.kills = mark.kill && !is_object;
            thing.teleport = is_object ? -1 : mark.teleport;
            if (thing.teleport >= 0)
                thing.teleports_to =
                    frame_.convert(assembly_.node_at(thing.teleport).transform.origin.as<float>());

            if (thing.is_goal) thing.name = mark.name;
            if (thing.is_key && !thing.when_missed)
                thing.when_missed = Code::play_object_unreachable;
            if (thing.kills) thing.when_missed.reset(); // a safety net need not be reached
        }

        for (const Mark& mark : pack_.marks()) {
            // A locked lift is no thing to reach, but its needs are kept as one's.
            if (!mark.needs.empty() && !of_node_.contains(mark.node))
                add({.node = mark.node, .name = std::string(mark.name)});
            for (const std::uint32_t needed : mark.needs)
                things_[of_node_.at(mark.node)].needs.push_back(
                    of_node_.at(static_cast<std::int32_t>(needed)));
        }
    }

    void add_tagged_objects() {
        for (std::size_t index = 0; index < assembly_.nodes.size(); ++index) {
            const AssembledNode& node = assembly_.nodes[index];
            if (node.properties.find("metadata") == nullptr || node.is_left_out) continue;

            const auto number = static_cast<std::int32_t>(index);
            if (!of_node_.contains(number)) {
                add({.node = number,
                     .name = node.name,
                     .form = Thing::Form::object,
                     .volumes = {box_of(number)}});
            }

            Thing& thing = things_[of_node_.at(number)];
            if (thing.form != Thing::Form::object) continue;
            const Value entry = pack_.metadata()["objects"][node.properties.find("metadata")->text];
            const bool is_trigger = entry["type"].as_string() == "trigger";
            thing.when_missed =
                is_trigger ? Code::play_zone_unreachable : Code::play_object_unreachable;
        }
    }

    // A ladder that is let down is reached where it rests, and climbed wherever it is.
    void part_ladders_from_doors() {
        const std::size_t count = things_.size();
        for (std::size_t id = 0; id < count; ++id) {
            if (!things_[id].is_door || !std::exchange(things_[id].is_ladder, false)) continue;
            add({.node = things_[id].node,
                 .name = things_[id].name,
                 .form = things_[id].form,
                 .volumes = things_[id].volumes,
                 .is_ladder = true});
        }
    }

    void place(Thing& thing) const {
        Bounds at_rest;
        for (const Volume& volume : thing.volumes)
            at_rest.add(volume.bounds());
        if (thing.volumes.empty()) {
            for (const std::int32_t collider : thing.colliders)
                at_rest.add(pack_.colliders()[static_cast<std::size_t>(collider)].bounds);
        }

        const bool is_first_of_node =
            thing.node >= 0 && &thing == &things_[of_node_.at(thing.node)];
        if (is_first_of_node) thing.mechanism = mechanisms_.of_node(thing.node);
        if (at_rest.empty()) return;
        thing.bounds = frame_.convert(at_rest);
        thing.position = thing.bounds.center();
        if (thing.form == Thing::Form::floor) thing.position.z = thing.bounds.max.z;

        // A door is reached where it is shut.
        thing.carrier = mechanisms_.carrier_of_body(assembly_.body_of(thing.node));
        if (thing.is_door) thing.carrier = mechanisms_[thing.mechanism].outer;
        if (thing.carrier != kNone) thing.bounds.add(mechanisms_[thing.carrier].bounds);
    }

    const Assembly& assembly_;
    const Pack& pack_;
    const PlayFrame& frame_;
    const Mechanisms& mechanisms_;
    std::map<std::string_view, std::vector<std::int32_t>> colliders_named_;
    std::map<std::int32_t, ThingId> of_node_;
    std::optional<ObjectBoxes> boxes_;
    std::vector<Thing> things_;
};

} // namespace

std::vector<Thing> gather_things(const Assembly& assembly, const Pack& pack, const PlayFrame& frame,
                                 const Mechanisms& mechanisms) {
    return ThingGatherer(assembly, pack, frame, mechanisms).run();
}

} // namespace levelcook

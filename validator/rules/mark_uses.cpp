// Marks that are sound in themselves, but cannot do their work where they are.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/transforms.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/marked_meanings.hpp"
#include "validator/level/markup/markup.hpp"
#include "validator/level/node_contents.hpp"

#include <levelpack/contents.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {
namespace {

class MarkUses {
public:
    MarkUses(const Markup& markup, const Assembly& assembly, Diagnostics& out)
        : markup_(markup), assembly_(assembly), out_(out),
          contents_(with_descendants(contents_of_nodes(assembly), assembly)) {
        for (const AssembledSpawn& spawn : assembly.spawns)
            spawn_nodes_.insert(spawn.node);
    }

    void check(int node) {
        node_ = node;
        check_companions();
        check_track();
        check_contents(contents_[static_cast<std::size_t>(node)]);
    }

private:
    [[nodiscard]] bool has_any(std::initializer_list<MarkKey> keys) const {
        return std::ranges::any_of(keys, [&](MarkKey key) { return markup_.has(node_, key); });
    }

    /// Many objects may share one entry of the metadata, and one cause gives one message.
    void report_if_marked(MarkKey key, std::string_view reason, std::string help,
                          Code code = Code::markup_ignored) {
        const MarkValue* value = markup_.find_on(node_, key);
        if (value == nullptr || !reported_.insert(value).second) return;
        out_.add(code, place_of_mark(assembly_, node_, *value),
                 fmt::format("{} of {} has no effect, since {}", name_of(key),
                             quote(assembly_.node_at(node_).name), reason),
                 std::move(help));
    }

    void check_companions() {
        if (!has_any({MarkKey::exit})) {
            report_if_marked(MarkKey::arrive, "it leads to no level",
                             "add lc_exit, with that level's folder", Code::markup_invalid);
        }
        // After an error, it may be the lc_travel that was refused.
        if (!has_any({MarkKey::travel}) && !out_.has_errors()) {
            report_if_marked(MarkKey::seconds, "it has no lc_travel",
                             "add that, or remove this: keyframes have their own times");
        }
        if (!spawn_nodes_.contains(node_))
            report_if_marked(MarkKey::priority, "it is no spawn", "add lc_spawn, with a tag");

        const bool can_be_locked =
            markup_.is_body(node_) || has_any({MarkKey::teleport, MarkKey::exit, MarkKey::goal});
        if (!can_be_locked) {
            report_if_marked(MarkKey::needs, "it is no door, lift, teleporter or goal",
                             "add lc_door, lc_travel, lc_teleport, lc_exit or lc_goal");
        }
    }

    void check_track() {
        if (!markup_.is_body(node_)) return;
        const AssembledBody& body =
            assembly_.bodies[static_cast<std::size_t>(assembly_.body_of(node_))];
        if (body.track.empty()) return;

        const auto is_at_rest = [&](const levelpack::TrackKey& key) {
            levelpack::Matrix pose = levelpack::turning(key.turn) * body.rest;
            pose.origin = key.position.as<double>();
            return is_same_pose(pose, body.rest);
        };
        const bool ends_at_rest = is_at_rest(body.track.back());
        if (ends_at_rest) report_if_marked(MarkKey::travel, "it goes nowhere", "give it an offset");
        if (has_any({MarkKey::travel})) return;

        if (!is_at_rest(body.track.front())) {
            report_if_marked(MarkKey::door, "it is not shut where its keyframes start",
                             "go to the first frame, with the door shut, and export again");
        } else if (ends_at_rest) {
            report_if_marked(MarkKey::door, "its keyframes end where they start, with it shut",
                             "key only the opening: the game plays that backward to shut it");
        }
    }

    void check_contents(const NodeContents& contents) {
        const bool is_level = assembly_.kind == levelpack::PackKind::level;
        const std::string make_zone =
            is_level ? "put it on a box whose name starts with ZONE_" : "put it on a trigger";
        if (contents.zones.empty()) {
            report_if_marked(MarkKey::swim, "it is not a zone", make_zone);
            if (assembly_.node_at(node_).type != "collider") { // one applies while it is stood on
                report_if_marked(MarkKey::kill, "it is not a zone", make_zone);
                report_if_marked(MarkKey::teleport, "it is not a zone", make_zone);
            }
        }
        if (contents.all().empty())
            report_if_marked(MarkKey::ladder, "it has no size", "put it on the ladder's mesh");

        if (contents.solid.empty()) {
            const bool is_prop = assembly_.node_at(node_).type == "instance";
            const std::string make_solid =
                is_prop
                    ? R"(give the prop a COL_ mesh, or set "collision": "visible" in its entry of "assets")"
                    : "put it on the collider, or mark a drawn mesh lc_solid";
            report_if_marked(MarkKey::solid, "nothing there can collide",
                             is_prop ? make_solid : "put it on a drawn mesh");
            if (markup_.find(node_, MarkKey::solid) == nullptr) {
                report_if_marked(MarkKey::surface, "nothing on or under it collides", make_solid);
                report_if_marked(MarkKey::mask, "nothing on or under it collides", make_solid);
            }
        }

        const MarkValue* solid = markup_.find(node_, MarkKey::solid);
        if (solid != nullptr && !solid->is_on && assembly_.node_at(node_).type == "collider" &&
            reported_.insert(solid).second) {
            out_.add(Code::markup_ignored, place_of_mark(assembly_, node_, *solid),
                     quote(assembly_.node_at(node_).name) +
                         " is a collider by its name, so it is solid whatever lc_solid says",
                     "rename it or delete it, and mark the drawn mesh instead");
        }
    }

    const Markup& markup_;
    const Assembly& assembly_;
    Diagnostics& out_;
    std::vector<NodeContents> contents_;
    std::set<int> spawn_nodes_;
    std::set<const MarkValue*> reported_;
    int node_ = -1; ///< The one in hand.
};

} // namespace

void check_mark_uses(const Markup& markup, const Assembly& assembly, Diagnostics& out) {
    if (markup.empty()) return;
    MarkUses uses(markup, assembly, out);
    for (const int node : markup.marked_nodes())
        uses.check(node);
}

} // namespace levelcook

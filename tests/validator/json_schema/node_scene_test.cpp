#include "tests/support/scratch.hpp"
#include "tests/validator/json_schema/agreement.hpp"
#include "tests/validator/json_schema/mutations.hpp"
#include "validator/scene_text/detect_format.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <cmath>

namespace support {
namespace {

using namespace levelcook;

/// Has every key of the format. With "objects" it is one key away from SceneFile JSON.
constexpr const char* kFullNodeScene = R"({
  "metadata": {"sceneName": "s", "author": "a", "version": "1", "description": "d",
               "ambientLightR": 0.1, "ambientLightG": 0.2, "ambientLightB": 0.3,
               "gravityX": 0, "gravityY": -9.81, "gravityZ": 0},
  "objects": [],
  "nodes": [
    {"name": "Deck", "type": "plane", "parentIndex": -1},
    {"name": "Hut", "type": "model", "position": [5, 1, 5], "rotation": [0, 90, 0],
     "scale": [2, 2, 2], "modelPath": "hut.obj", "materialPath": "hut.mat", "parentIndex": 0,
     "properties": {"team": "blue"}}
  ]
})";

bool reads_as_node_scene(const JsonDocument& json) {
    Diagnostics out;
    const bool is_read = parse_scene(json.file(), out).has_value();
    return is_read && !out.has_errors() && is_node_json(json.root());
}

std::map<std::int64_t, std::int64_t> parents_of_nodes(const JsonDocument& json) {
    std::map<std::int64_t, std::int64_t> parent_of;
    for (const Json& node : json.root()["nodes"].items()) {
        const std::int64_t index = std::ssize(parent_of);
        parent_of[index] = node["parentIndex"].integer(-1);
    }
    return parent_of;
}

bool has_index_past_last_node(const JsonDocument& json) {
    const std::span<const Json> nodes = json.root()["nodes"].items();
    return std::ranges::any_of(nodes, [&](const Json& node) {
        return node["parentIndex"].integer(-1) >= std::ssize(nodes);
    });
}

bool has_cycle_of_nodes(const JsonDocument& json) {
    return has_parent_cycle(parents_of_nodes(json));
}

Texts floats_of_node_scene(const JsonDocument& json) {
    Texts floats;
    for (const char* key :
         {"ambientLightR", "ambientLightG", "ambientLightB", "gravityX", "gravityY", "gravityZ"}) {
        if (const Json& value = json.root()["metadata"][key]) {
            floats.emplace_back(json.source_of(value));
        }
    }
    for (const Json& node : json.root()["nodes"].items()) {
        for (const char* key : {"position", "rotation", "scale"}) {
            for (const Json& value : node[key].items())
                floats.emplace_back(json.source_of(value));
        }
    }
    return floats;
}

bool has_float_rounded_into_range(const JsonDocument& json) {
    constexpr double kFirstToOverflow = 0x1p128 - 0x1p103;
    return std::ranges::any_of(floats_of_node_scene(json), [](const std::string& number) {
        const double seen = std::abs(nearest_double(number));
        if (seen == 0) return has_nonzero_digits(number);
        return seen == kFirstToOverflow && std::isinf(nearest_float(number));
    });
}

/// The gaps are those in the schema's description.
Agreement node_scene_agreement() {
    return {BuiltInSchema::node_scene,
            reads_as_node_scene,
            {
                {"a parent does not exist", has_index_past_last_node},
                {"parents form a cycle", has_cycle_of_nodes},
                {"a float is in range only when rounded", has_float_rounded_into_range},
            }};
}

TEST_CASE("the node_scene schema and its reader agree on the samples", "[schema]") {
    Agreement agreement = node_scene_agreement();
    agreement.compare_all(json_samples());
    agreement.require_plenty(1);

    agreement.compare_random_mutants_of({read_file(fixture("spark/Scenes/pier.json"))}, 1000);
    agreement.require_plenty(100);
}

TEST_CASE("the node_scene schema and its reader agree on every change to a scene", "[schema]") {
    Agreement agreement = node_scene_agreement();
    agreement.compare_mutants_of(kFullNodeScene);

    const auto scene = parse_json(kFullNodeScene);
    const Json& metadata = scene->root()["metadata"];
    const Json& hut = scene->root()["nodes"].items()[1];
    std::vector<const Json*> targets{&hut["parentIndex"]};
    for (const char* key : {"position", "rotation", "scale"})
        targets.push_back(hut[key].items().data());
    for (const Json& member : metadata.members()) {
        if (member.is_number()) targets.push_back(&member);
    }

    for (const std::string& number : number_spellings()) {
        if (parse_json(number) == nullptr) continue;
        for (const Json* target : targets)
            agreement.compare(with_value(*scene, *target, number));
    }

    agreement.require_plenty(1000);
    agreement.require_every_gap_met();
}

TEST_CASE("a node scene needs no metadata", "[schema]") {
    CHECK(node_scene_agreement().compare(R"({"nodes": []})") == Verdict::accepted);
}

} // namespace
} // namespace support

#include "tests/support/scratch.hpp"
#include "tests/validator/json_schema/agreement.hpp"
#include "tests/validator/json_schema/mutations.hpp"
#include "validator/base/source_files.hpp"
#include "validator/json_schema/compiled_schema.hpp"
#include "validator/scene_text/fps_profile.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <regex>

namespace support {
namespace {

using namespace levelcook;

/// The startup scene of the fixtures, in which another component can take the spawn's place.
class StartupProject {
public:
    StartupProject() : scene_(parse_json(read_file(fixture("spark/Startup.sparkscene")))) {
        write_file(folder_ / "Assets/Models/block.obj", "");
    }

    [[nodiscard]] std::string spawn_text() const { return json_text(*scene_, spawn()); }

    [[nodiscard]] bool accepts_as_spawn(const JsonDocument& component) const {
        const std::string name = "Startup.sparkscene";
        write_file(folder_ / name, with_value(*scene_, spawn(), component.file().text()));

        SourceFiles files(folder_.path);
        const MeshCheck any_mesh = [](const Located& /*file*/) { return std::nullopt; };
        std::optional<TextFile> text;
        Diagnostics out;
        const auto document = read_fps_scene(files, name, any_mesh, text, out);
        return document && document->scene.nodes.back().type == "SpawnPoint";
    }

private:
    [[nodiscard]] const Json& spawn() const {
        return scene_->root()["entities"].items().back()["components"].items().back();
    }

    Scratch folder_;
    std::unique_ptr<JsonDocument> scene_;
};

bool is_decimal_that_rounds_to_zero(const std::string& number) {
    static const std::regex decimal(
        R"([ \t\r\n]*[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?)");
    if (!std::regex_match(number, decimal)) return false;
    return nearest_float(number) == 0 && nearest_double(number) != 0;
}

bool passes_with_tiny_numbers_as_zero(const JsonDocument& component) {
    auto rounded_off = parse_json(component.file().text());
    for (const char* key : {"spawnRadius", "respawnDelay"}) {
        const Json& field = rounded_off->root()["fields"][key];
        if (is_decimal_that_rounds_to_zero(std::string(field.string()))) {
            rounded_off = parse_json(with_value(*rounded_off, field, R"("0")"));
        }
    }
    return CompiledSchema::of(BuiltInSchema::strict_spawn_point).accepts(rounded_off->root());
}

/// The gap is that in the schema's description.
Agreement spawn_agreement(const StartupProject& project) {
    return {BuiltInSchema::strict_spawn_point,
            [&project](const JsonDocument& json) { return project.accepts_as_spawn(json); },
            {{"a tiny number counts as 0", passes_with_tiny_numbers_as_zero, Verdict::refused}}};
}

TEST_CASE("the strict_spawn_point schema and the fps profile agree on the samples' components",
          "[schema]") {
    const StartupProject project;
    Agreement agreement = spawn_agreement(project);
    for (const std::string& sample : json_samples()) {
        const auto scene = parse_json(sample);
        REQUIRE(scene != nullptr);
        for (const Json& entity : scene->root()["entities"].items()) {
            for (const Json& component : entity["components"].items())
                agreement.compare(json_text(*scene, component));
        }
    }
    agreement.require_plenty(1);
}

TEST_CASE("the strict_spawn_point schema and the fps profile agree on every change to a spawn",
          "[schema]") {
    const StartupProject project;
    Agreement agreement = spawn_agreement(project);
    agreement.compare_mutants_of(project.spawn_text());
    agreement.compare_random_mutants_of({project.spawn_text()}, 500);

    const auto spawn = parse_json(project.spawn_text());
    for (const Json& field : spawn->root()["fields"].members()) {
        for (const std::string& number : number_spellings())
            agreement.compare(with_value(*spawn, field, json_string(number)));
    }

    agreement.require_plenty(200);
    agreement.require_every_gap_met();
}

} // namespace
} // namespace support

#include "cooker/cache/store.hpp"
#include "cooker/job/task.hpp"
#include "tests/support/scratch.hpp"

#include <catch2/catch.hpp>

namespace support {
namespace {

using namespace levelcook;

Task task_on_the_courtyard(const Scratch& scratch, Mode mode) {
    return {.source = {std::filesystem::canonical(fixture("")), "levels/courtyard"},
            .pack = scratch / "a.lpak",
            .mode = mode,
            .cache_folder = scratch / "cache"};
}

TEST_CASE("a task reaches a worker whole, or not at all", "[job]") {
    const Task task{
        .source = {"/a root", "Scenes/é.json", false},
        .pack = "out/a.lpak",
        .options = {.playtest = true, .overrides = {{Code::zero_area, Severity::error}}},
        .mode = Mode::check,
        .cache_folder = "cache",
        .threads = 3};
    const std::string description = flatten(task);
    const Task received = unflatten<Task>(description).value();
    CHECK(received.source == task.source);
    CHECK(received.pack == task.pack);
    CHECK(received.options.playtest);
    CHECK(received.options.overrides == task.options.overrides);
    CHECK(received.mode == Mode::check);
    CHECK(received.cache_folder == task.cache_folder);
    CHECK(received.threads == 3);

    for (std::size_t size = 0; size < description.size(); ++size)
        CHECK_FALSE(unflatten<Task>(description.substr(0, size)));
    CHECK_FALSE(unflatten<Task>(description + '\0'));
}

/// Gives each tree in the store a root outside itself, under a seal that is right.
int spoil_trees(const std::filesystem::path& folder) {
    const Store store(folder);
    int spoilt = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "entries")) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.')) continue;
        Digest key{};
        for (std::size_t i = 0; i < key.size(); ++i)
            key[i] = static_cast<std::uint8_t>(std::stoi(name.substr(2 * i, 2), nullptr, 16));
        if (auto tree = store.get<BakedTree>(key)) {
            tree->root = UINT32_MAX;
            store.put(key, *tree);
            ++spoilt;
        }
    }
    return spoilt;
}

TEST_CASE("a pack that does not verify fails validate as it fails cook", "[job]") {
    const Scratch scratch;
    REQUIRE(run_task(task_on_the_courtyard(scratch, Mode::validate), {}).status == Status::valid);
    REQUIRE(spoil_trees(scratch / "cache") > 0);

    const Task task =
        task_on_the_courtyard(scratch, GENERATE(Mode::cook, Mode::validate, Mode::check));
    const Outcome outcome = run_task(task, {});
    CHECK(outcome.status == Status::failed);
    const auto failure =
        std::ranges::find(outcome.diagnostics, Code::system_failure, &Diagnostic::code);
    REQUIRE(failure != outcome.diagnostics.end());
    CHECK_THAT(failure->message, Catch::Contains("collision tree"));
    CHECK_FALSE(std::filesystem::exists(task.pack));
}

} // namespace
} // namespace support

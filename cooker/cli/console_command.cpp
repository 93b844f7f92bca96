#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/os/terminal.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/scanning.hpp"

#include <levelpack/scene_manager.hpp>
#include <levelpack/text_scene_reader.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

void print_failure(std::string_view lines) {
    while (!lines.empty())
        print_error("error: " + text::printable(take_line(lines)) + "\n");
}

/// Nothing at the end of the input, or when the user quits.
std::optional<std::string> read_command() {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF"; // Windows starts a script with one
    std::optional<std::string> line = os::read_line();
    if (!line) return std::nullopt;
    if (line->starts_with(kByteOrderMark)) line->erase(0, kByteOrderMark.size());

    const std::string_view word = text::trim(*line);
    if (word == "quit" || word == "exit") return std::nullopt;
    return line;
}

} // namespace

int run_console(const std::filesystem::path& scene) {
    const TextSceneReader reader;
    SceneManager scenes(nullptr, &reader);
    scenes.NewScene();
    if (!scene.empty() && !scenes.LoadScene(scene)) {
        print_failure(scenes.GetLastError());
        return kInputFault;
    }

    const bool is_interactive = os::is_terminal(os::Stream::input);
    if (is_interactive) print("Type help for the commands, and quit to leave.\n");
    bool any_failed = false;
    for (;;) {
        if (is_interactive) print("> ");
        const auto command = read_command();
        if (!command) break;
        if (const auto printed = scenes.Console_Execute(*command)) {
            print(*printed);
        } else {
            print_failure(printed.error().message());
            any_failed = true;
        }
    }

    if (!is_interactive) return any_failed ? kInputFault : kSuccess; // a script must learn of it
    if (scenes.IsDirty()) print("The last changes were not saved.\n");
    return kSuccess;
}

} // namespace levelcook

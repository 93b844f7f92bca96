#include "cooker/cli/commands.hpp"

#include <levelpack/scene_manager.hpp>
#include <levelpack/text_scene_reader.hpp>

#include <iostream>

namespace levelcook {

using namespace levelpack;

int run_console(const fs::path& scene) {
    const TextSceneReader reader;
    SceneManager scenes(nullptr, &reader);
    scenes.NewScene();
    const auto complain = [](std::string_view why) {
        while (!why.empty())
            print_error("error: " + text::printable(take_line(why)) + "\n");
        return kInputFault;
    };
    if (!scene.empty() && !scenes.LoadScene(scene)) return complain(scenes.GetLastError());

    const bool interactive = os::is_terminal(os::Stream::input);
    if (interactive) print("Type help for the commands, and quit to leave.\n");
    int status = 0;
    for (std::string line;;) {
        if (interactive) print("> ");
        if (!std::getline(std::cin, line)) break;
        if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        if (text::trim(line) == "quit" || text::trim(line) == "exit") break;
        if (const auto printed = scenes.Console_Execute(line))
            print(*printed);
        else
            status = complain(printed.error().message());
    }
    if (interactive && scenes.IsDirty()) print("The last changes were not saved.\n");
    return interactive ? 0 : status; // a script must learn that a command failed
}

} // namespace levelcook

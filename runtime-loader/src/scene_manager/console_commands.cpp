// The scene_* commands: their table, and the reading of a line.

#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/scene_manager/console_text.hpp"
#include "runtime-loader/src/scene_manager/manager_state.hpp"

#include <levelpack/result.hpp>
#include <levelpack/scene_manager.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelpack {
namespace {
namespace console {

struct Parameter {
    enum class Kind : std::uint8_t {
        integer,
        number,
        rest_of_line, ///< A name or path, which may hold spaces and may be quoted.
    };

    std::string_view name;
    Kind kind;
};

/// A value for each of a command's parameters. Those of one kind keep their order.
struct Arguments {
    std::vector<int> integers;
    std::vector<float> numbers;
    std::string text;
};

/// What a command prints. Empty when it failed, and then `GetLastError` says why.
using Reply = std::optional<std::string>;

struct Command {
    std::string_view name;
    Reply (*run)(SceneManager&, const Arguments&);
    std::vector<Parameter> parameters{};
};

// The commands

Reply reply_if(bool succeeded, std::string_view message) {
    if (!succeeded) return std::nullopt;
    return text::printable(message) + "\n";
}

Reply scene_info(SceneManager& scenes, const Arguments& /*arguments*/) {
    return detail::scene_info_text(scenes);
}

Reply scene_list(SceneManager& scenes, const Arguments& /*arguments*/) {
    return scenes.Console_ListNodes();
}

Reply scene_load(SceneManager& scenes, const Arguments& arguments) {
    const bool loaded = scenes.LoadScene(platform::from_utf8(arguments.text));
    return reply_if(loaded, "Loaded " + arguments.text);
}

Reply scene_save(SceneManager& scenes, const Arguments& arguments) {
    const bool saved = scenes.SaveScene(platform::from_utf8(arguments.text));
    return reply_if(saved, "Saved " + arguments.text);
}

Reply scene_clear(SceneManager& scenes, const Arguments& /*arguments*/) {
    scenes.Clear();
    return "Cleared\n";
}

Reply scene_node(SceneManager& scenes, const Arguments& arguments) {
    const int index = arguments.integers[0];
    std::string info = scenes.Console_GetNodeInfo(index); // sets the error for a bad index
    const bool exists = scenes.GetNodeId(index) != 0;
    if (!exists) return std::nullopt;
    return info;
}

Reply scene_move(SceneManager& scenes, const Arguments& arguments) {
    const int index = arguments.integers[0];
    const std::vector<float>& to = arguments.numbers;
    return reply_if(scenes.Console_MoveNode(index, to[0], to[1], to[2]), "Moved");
}

Reply scene_rename(SceneManager& scenes, const Arguments& arguments) {
    const int index = arguments.integers[0];
    return reply_if(scenes.Console_RenameNode(index, arguments.text), "Renamed");
}

Reply scene_parent(SceneManager& scenes, const Arguments& arguments) {
    const int child = arguments.integers[0];
    const int parent = arguments.integers[1];
    return reply_if(scenes.SetParent(child, parent), "Reparented");
}

Reply scene_undo(SceneManager& scenes, const Arguments& /*arguments*/) {
    return reply_if(scenes.Undo(), "Undone");
}

Reply scene_redo(SceneManager& scenes, const Arguments& /*arguments*/) {
    return reply_if(scenes.Redo(), "Redone");
}

/// In the order that `help` lists them.
std::vector<Command> all_commands() {
    constexpr auto kInteger = Parameter::Kind::integer;
    constexpr auto kNumber = Parameter::Kind::number;
    constexpr auto kRest = Parameter::Kind::rest_of_line;
    constexpr Parameter kIndex{"index", kInteger};
    return {
        {"scene_info", scene_info},
        {"scene_list", scene_list},
        {"scene_load", scene_load, {{"path", kRest}}},
        {"scene_save", scene_save, {{"path", kRest}}},
        {"scene_clear", scene_clear},
        {"scene_node", scene_node, {kIndex}},
        {"scene_move", scene_move, {kIndex, {"x", kNumber}, {"y", kNumber}, {"z", kNumber}}},
        {"scene_rename", scene_rename, {kIndex, {"name", kRest}}},
        {"scene_parent", scene_parent, {{"child", kInteger}, {"parent", kInteger}}},
        {"scene_undo", scene_undo},
        {"scene_redo", scene_redo},
    };
}

std::string usage_of(const Command& command) {
    std::string usage(command.name);
    for (const Parameter& parameter : command.parameters)
        usage += " <" + std::string(parameter.name) + ">";
    return usage;
}

std::string help_for(const std::vector<Command>& commands) {
    std::string help;
    for (const Command& command : commands)
        help += usage_of(command) + "\n";
    return help;
}

// Reading a line

/// Also takes the blanks after the word off `rest`.
std::string_view take_word(std::string_view& rest) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
    rest = text::trim(rest.substr(word.size()));
    return word;
}

std::string_view unquoted(std::string_view words) {
    const bool is_quoted = words.size() >= 2 && words.starts_with('"') && words.ends_with('"');
    return is_quoted ? words.substr(1, words.size() - 2) : words;
}

/// Empty when an argument is missing or does not parse, or when words are left over.
std::optional<Arguments> read_arguments(const Command& command, std::string_view rest) {
    Arguments arguments;
    for (const Parameter& parameter : command.parameters) {
        if (rest.empty()) return std::nullopt;

        switch (parameter.kind) {
        case Parameter::Kind::integer: {
            const auto integer = text::parse_int(take_word(rest));
            if (!integer) return std::nullopt;
            arguments.integers.push_back(*integer);
            break;
        }
        case Parameter::Kind::number: {
            const auto number = text::parse_float(take_word(rest));
            if (!number) return std::nullopt;
            arguments.numbers.push_back(*number);
            break;
        }
        case Parameter::Kind::rest_of_line:
            arguments.text = unquoted(rest);
            rest = {};
            break;
        }
    }
    if (!rest.empty()) return std::nullopt;
    return arguments;
}

} // namespace console
} // namespace

Result<std::string> SceneManager::Console_Execute(std::string_view line) {
    std::string_view rest = text::trim(line);
    const std::string_view name = console::take_word(rest);
    const bool is_blank_or_comment = name.empty() || name.starts_with('#');
    if (is_blank_or_comment) return std::string();

    const std::vector<console::Command> commands = console::all_commands();
    if (name == "help") return console::help_for(commands);

    const auto command = std::ranges::find(commands, name, &console::Command::name);
    if (command == commands.end()) {
        return Error(ErrorCode::invalid,
                     "unknown command '" + text::printable(name) + "'; 'help' lists them");
    }

    const auto arguments = console::read_arguments(*command, rest);
    if (!arguments) return Error(ErrorCode::invalid, "usage: " + console::usage_of(*command));

    if (name == "scene_save") {
        const auto allowed = state_->check_console_save(platform::from_utf8(arguments->text));
        if (!allowed) return allowed.error();
    }

    console::Reply reply = command->run(*this, *arguments);
    if (!reply) return Error(ErrorCode::invalid, GetLastError());
    return *std::move(reply);
}

} // namespace levelpack

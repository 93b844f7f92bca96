// SceneManager: the scene_* commands.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/scene_manager/manager_state.hpp"

namespace levelpack {
namespace {

using text::printable;

std::string words_of(Vec3 v) {
    return text::shortest(v.x) + " " + text::shortest(v.y) + " " + text::shortest(v.z);
}

std::string line(std::string_view label, std::string_view value) {
    return value.empty() ? "" : std::string(label) + ": " + printable(value) + "\n";
}

std::string scene_info(const SceneManager& scenes) {
    const SceneMetadata& m = scenes.GetMetadata();
    constexpr std::array collision{"none", "baked", "baked before the edits"};
    return line("Scene", m.sceneName.empty() ? "(unnamed)" : m.sceneName) +
           line("Author", m.author) + line("Version", m.version) +
           line("Description", m.description) +
           line("File", platform::to_utf8(scenes.GetCurrentFilePath())) +
           line("Nodes", std::to_string(scenes.GetNodeCount())) +
           line("Gravity", words_of({m.gravityX, m.gravityY, m.gravityZ})) +
           line("Ambient light", words_of({m.ambientLightR, m.ambientLightG, m.ambientLightB})) +
           line("Collision", collision[static_cast<std::size_t>(scenes.GetCollisionState())]) +
           line("Unsaved changes", scenes.IsDirty() ? "yes" : "no");
}

/// A command's words. Each read that fails, or anything left over, makes `complete` false.
class Words {
public:
    explicit Words(std::string_view text) : rest_(text::trim(text)) {}

    std::string_view word() {
        const std::string_view first = rest_.substr(0, rest_.find_first_of(" \t"));
        rest_ = text::trim(rest_.substr(first.size()));
        return first;
    }
    int integer() { return checked(text::parse_int(word())); }
    float number() { return checked(text::parse_float(word())); }
    /// A name or path, which may hold spaces and may be quoted.
    std::string remainder() {
        std::string_view all = std::exchange(rest_, {});
        sound_ = sound_ && !all.empty();
        if (all.size() >= 2 && all.front() == '"' && all.back() == '"')
            all = all.substr(1, all.size() - 2);
        return std::string(all);
    }
    [[nodiscard]] bool complete() const { return sound_ && rest_.empty(); }

private:
    template <class T> T checked(std::optional<T> value) {
        sound_ = sound_ && value;
        return value.value_or(T{});
    }

    std::string_view rest_;
    bool sound_ = true;
};

/// What a command's signature asks for, in order: `i` an integer, `f` a number, `s` the rest of the
/// line.
struct Arguments {
    std::vector<int> integers;
    std::vector<float> numbers;
    std::string text;
};

using Printed = std::optional<std::string>; // empty when the command failed
Printed said(bool succeeded, std::string_view what) {
    return succeeded ? Printed(printable(what) + "\n") : std::nullopt;
}

struct Command {
    std::string_view name, usage, signature;
    Printed (*run)(SceneManager&, const Arguments&);
};

constexpr std::array<Command, 11> kCommands{{
    {"scene_info", "", "",
     [](SceneManager& s, const Arguments&) -> Printed { return scene_info(s); }},
    {"scene_list", "", "",
     [](SceneManager& s, const Arguments&) -> Printed { return s.Console_ListNodes(); }},
    {"scene_load", " <path>", "s",
     [](SceneManager& s, const Arguments& a) {
         return said(s.LoadScene(platform::from_utf8(a.text)), "Loaded " + a.text);
     }},
    {"scene_save", " <path>", "s",
     [](SceneManager& s, const Arguments& a) {
         return said(s.SaveScene(platform::from_utf8(a.text)), "Saved " + a.text);
     }},
    {"scene_clear", "", "",
     [](SceneManager& s, const Arguments&) {
         s.Clear();
         return said(true, "Cleared");
     }},
    {"scene_node", " <index>", "i",
     [](SceneManager& s, const Arguments& a) {
         std::string info = s.Console_GetNodeInfo(a.integers[0]);
         return s.GetNodeId(a.integers[0]) != 0 ? Printed(std::move(info)) : std::nullopt;
     }},
    {"scene_move", " <index> <x> <y> <z>", "ifff",
     [](SceneManager& s, const Arguments& a) {
         return said(s.Console_MoveNode(a.integers[0], a.numbers[0], a.numbers[1], a.numbers[2]),
                     "Moved");
     }},
    {"scene_rename", " <index> <name>", "is",
     [](SceneManager& s, const Arguments& a) {
         return said(s.Console_RenameNode(a.integers[0], a.text), "Renamed");
     }},
    {"scene_parent", " <child> <parent>", "ii",
     [](SceneManager& s, const Arguments& a) {
         return said(s.SetParent(a.integers[0], a.integers[1]), "Reparented");
     }},
    {"scene_undo", "", "",
     [](SceneManager& s, const Arguments&) { return said(s.Undo(), "Undone"); }},
    {"scene_redo", "", "",
     [](SceneManager& s, const Arguments&) { return said(s.Redo(), "Redone"); }},
}};

} // namespace

std::string SceneManager::Console_ListNodes() const {
    // Deeper nodes are not indented further, which keeps the text linear in the scene's size.
    constexpr std::size_t kMaxIndent = 64;
    state_->nodes.settle_loans();
    std::string out;
    std::vector<std::pair<int, std::size_t>> pending;
    const auto push = [&](const std::vector<int>& indices, std::size_t depth) {
        for (std::size_t i = indices.size(); i > 0; --i)
            pending.emplace_back(indices[i - 1], depth);
    };
    push(GetRootNodes(), 0);
    while (!pending.empty()) {
        const auto [index, depth] = pending.back();
        pending.pop_back();
        const SceneNode& node = state_->nodes[index];
        out.append(2 * std::min(depth, kMaxIndent), ' ');
        out += "[" + std::to_string(index) + "] " + printable(node.name) + " (" +
               printable(node.type) + ")\n";
        push(node.childIndices, depth + 1);
    }
    return out.empty() ? "The scene has no nodes\n" : out;
}

std::string SceneManager::Console_GetNodeInfo(int index) const {
    if (!state_->check_index(index)) return state_->error + "\n";
    const SceneNode& node = state_->nodes[index];
    std::string children;
    for (const int child : node.childIndices)
        children += (children.empty() ? "" : " ") + std::to_string(child);
    std::string out =
        line("Node " + std::to_string(index), node.name.empty() ? "(unnamed)" : node.name) +
        line("Type", node.type) + line("Position", words_of(node.position)) +
        line("Rotation", words_of(node.rotation)) + line("Scale", words_of(node.scale)) +
        line("Parent", std::to_string(node.parentIndex)) + line("Children", children) +
        line("Model", node.modelPath) + line("Material", node.materialPath);
    for (const auto& [key, value] : node.properties)
        out += "  " + printable(key) + " = " + printable(value) + "\n";
    return out;
}

bool SceneManager::Console_MoveNode(int index, float x, float y, float z) {
    if (!state_->check_index(index)) return false;
    SceneNode node = state_->nodes[index];
    node.position = {x, y, z};
    return is_finite(node.position) ? UpdateNode(index, node)
                                    : state_->fail("a position must be finite");
}

bool SceneManager::Console_RenameNode(int index, const std::string& name) {
    if (!state_->check_index(index)) return false;
    if (name.empty()) return state_->fail("a name cannot be empty");
    SceneNode node = state_->nodes[index];
    if (const int owner = FindNode(name); owner >= 0 && node.name != name)
        return state_->fail("node " + std::to_string(owner) + " is already called '" +
                            printable(name) + "'");
    node.name = name;
    return UpdateNode(index, node);
}

Result<std::string> SceneManager::Console_Execute(std::string_view line) {
    Words words(line);
    const std::string_view name = words.word();
    std::string usages;
    if (name.empty() || name.starts_with('#')) return usages;
    for (const Command& command : kCommands) {
        const std::string usage = std::string(command.name).append(command.usage);
        usages += usage + "\n";
        if (command.name != name) continue;
        Arguments arguments;
        for (const char kind : command.signature) {
            if (kind == 'i') arguments.integers.push_back(words.integer());
            if (kind == 'f') arguments.numbers.push_back(words.number());
            if (kind == 's') arguments.text = words.remainder();
        }
        if (!words.complete()) return Error(ErrorCode::invalid, "usage: " + usage);
        if (Printed printed = command.run(*this, arguments)) return *std::move(printed);
        return Error(ErrorCode::invalid, state_->error);
    }
    if (name == "help") return usages;
    return Error(ErrorCode::invalid,
                 "unknown command '" + printable(name) + "'; 'help' lists them");
}

} // namespace levelpack

// Every command's name, help and options. Only this file knows CLI11, which is slow to compile.

#include "cooker/cli/command_line.hpp"

#include "cooker/cli/arguments.hpp"
#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/job/task.hpp"
#include "cooker/os/terminal.hpp"
#include "cooker/project/request.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/platform/files.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {
namespace {

using levelpack::platform::from_utf8;

constexpr int kMostThreads = 4096;
/// A pebibyte, so that the count of bytes cannot overflow.
constexpr int kMostCacheMiB = 1 << 30;

/// The option's own help says it better than the check's description would.
CLI::Validator quietly(CLI::Validator check) { return check.description(""); }

void keep_window_open() {
    print_error(
        "levelcook is run from a terminal. In Explorer, type cmd in the address bar of your\n"
        "project's folder, and there type: levelcook cook\n\n"
        "Press Enter to close this window.\n");
    (void)os::read_line();
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version",
                              fmt::format("levelcook {} (pack format {})", LEVELCOOK_VERSION,
                                          levelpack::format::kVersion));
        app_.require_subcommand(0, 1);
        app_.allow_windows_style_options(false); // a path may start with a slash
        add_cook();
        add_validate();
        add_init();
        add_choices();
        add_amend();
        add_report();
        add_inspect();
        add_raycast();
        add_verify();
        add_export();
        add_diff();
        add_explain();
        add_schema();
        add_console();
    }

    int run(int count, char** words) {
        try {
            app_.parse(count, words);
        } catch (const CLI::ParseError& error) {
            const bool asked_for_help = error.get_exit_code() == 0;
            if (asked_for_help) return app_.exit(error);
            throw UsageError(std::string(error.what()) + "; see --help");
        }
        if (app_.get_subcommands().empty()) {
            print_error(app_.help());
            if (os::has_window_of_its_own()) keep_window_open();
            return kUsageOrMachineFault;
        }
        return actions_.at(app_.get_subcommands()[0])();
    }

private:
    using Action = std::function<int()>;

    // ---- What commands share

    CLI::App& add_command(const char* name, const char* description, Action action) {
        CLI::App* command = app_.add_subcommand(name, description);
        actions_[command] = std::move(action);
        return *command;
    }

    CLI::App& add_pack_command(const char* name, const char* description, Action action) {
        CLI::App& command = add_command(name, description, std::move(action));
        command.add_option("PACK", typed_.subject, "An .lpak file")->required();
        add_format(command);
        return command;
    }

    [[nodiscard]] std::filesystem::path subject() const { return from_utf8(typed_.subject); }

    void add_format(CLI::App& command, const std::vector<std::string>& formats = {"text", "json"}) {
        command.add_option("--format", typed_.format, "How to print the result")
            ->check(CLI::IsMember(formats));
    }

    static void add_codes(CLI::App& command, const char* flag, std::vector<std::string>& codes,
                          const char* help) {
        command.add_option(flag, codes, help)
            ->type_name("CODE")
            ->allow_extra_args(false)
            ->delimiter(',');
    }

    /// For what `levelcook.json` can turn on too.
    static void add_switch(CLI::App& command, const std::string& name, std::optional<bool>& state,
                           const char* help) {
        CLI::Option* on = command.add_flag_callback("--" + name, [&state] { state = true; }, help);
        command
            .add_flag_callback(
                "--no-" + name, [&state] { state = false; }, "Not so, whatever levelcook.json says")
            ->excludes(on);
    }

    void add_job_options(CLI::App& command) {
        const char* root_help = "The project root. Default: the nearest folder with a "
                                "levelcook.json, or above levels/, Assets/ or Scenes/";
        command.add_option("--root", typed_.root, root_help)
            ->type_name("DIR")
            ->check(quietly(CLI::ExistingDirectory));
        command.add_flag("--lenient", typed_.options.lenient,
                         "Turn recoverable errors into warnings, and carry on");
        add_codes(command, "--allow", typed_.allow, "Hide a diagnostic");
        add_codes(command, "--warn", typed_.warn, "Make a diagnostic a warning");
        add_codes(command, "--deny", typed_.deny, "Make a diagnostic an error");
        command
            .add_option("--profile", typed_.profile,
                        "For .sparkscene. Default: fps for Startup.sparkscene, else general")
            ->check(CLI::IsMember({"fps", "general"}));
        command.add_option("-j,--jobs", typed_.threads, "Threads. Default: all cores")
            ->type_name("N")
            ->check(quietly(CLI::Range(1, kMostThreads)));
    }

    void add_cook_options(CLI::App& command) {
        command.add_option("PATH", typed_.paths,
                           "Level folders, scene files, or folders to search. Default: .");
        command
            .add_option("-o,--output", typed_.output_path,
                        "The folder for packs, or one FILE.lpak. Default: cooked, under the root")
            ->type_name("DIR");
        add_format(command, {"text", "json", "github", "sarif", "junit"});
        add_job_options(command);
        command.add_flag("--deny-warnings", typed_.options.deny_warnings,
                         "Fail a source that has warnings");
        CLI::Option* playtest = command.add_flag("--playtest", typed_.options.playtest,
                                                 "Also walk the level from its spawn");
        command
            .add_flag("--reach", typed_.options.reach,
                      "In JSON, list the floor that the playtest reached")
            ->needs(playtest);
        command.add_flag("--no-render", typed_.no_render,
                         "Leave out meshes, materials and textures, for a server");
        command.add_option("--up", typed_.up, "The packs' up axis. Default: the source's")
            ->check(CLI::IsMember({"y", "z"}));
        command
            .add_option("--handedness", typed_.handedness,
                        "Of the packs' axes. Default: the source's")
            ->check(CLI::IsMember({"right", "left"}));
        add_switch(command, "shared-assets", typed_.shared_assets,
                   "Store each prop and texture once, in the output's folder shared");
        add_switch(command, "navmesh", typed_.navmesh, "Bake a navigation mesh, for NPCs' paths");
        command.add_flag("--watch", typed_.watch, "Repeat on each save");
        command.add_flag("-v,--verbose", typed_.verbose,
                         "Say why each source was cooked, and fold no repeats");
        command.add_flag("--no-cache", typed_.no_cache, "Neither read nor write the cache");
        command
            .add_option("--cache-dir", typed_.cache_folder,
                        "Default: .levelcook-cache, under the root")
            ->type_name("DIR");
        command
            .add_option("--cache-size", typed_.cache_mib,
                        fmt::format("The cache's cap. Default: {}", kDefaultCacheMiB))
            ->type_name("MiB")
            ->check(quietly(CLI::Range(0, kMostCacheMiB)));
        command
            .add_option("--depfile", typed_.depfile,
                        "Write what each pack depends on, for Make or Ninja")
            ->type_name("FILE");
        command
            .add_option("--shard", typed_.shard,
                        "Take only part I of N of the sources, counting from 1")
            ->type_name("I/N");
    }

    // ---- Commands on sources

    void add_cook() {
        CLI::App& command = add_command("cook", "Validate, bake and write packs", [this] {
            const Mode mode = typed_.check ? Mode::check : Mode::cook;
            return run_cook(typed_.cook_request(mode), typed_.output(), typed_.watch);
        });
        add_cook_options(command);
        command.add_flag("--check", typed_.check,
                         "Write nothing, and fail if a pack is stale, missing or left over");
    }

    void add_validate() {
        CLI::App& command = add_command("validate", "Check as cook does, writing no pack", [this] {
            return run_cook(typed_.cook_request(Mode::validate), typed_.output(), typed_.watch);
        });
        add_cook_options(command);
    }

    void add_init() {
        const auto action = [this] {
            IfPresent if_present = typed_.force ? IfPresent::replace : IfPresent::refuse;
            if (typed_.update) if_present = IfPresent::update;
            return run_init(subject(), from_utf8(typed_.root), if_present, typed_.bare,
                            typed_.output());
        };
        CLI::App& command = add_command(
            "init", "Write a first level_metadata.json from the names in a model", action);
        command.add_option("FOLDER", typed_.subject, "The folder with the level_model")->required();
        command.add_option("--root", typed_.root, "The project root")->type_name("DIR");
        CLI::Option* force =
            command.add_flag("--force", typed_.force, "Replace the file if it exists");
        CLI::Option* update =
            command
                .add_flag("--update", typed_.update,
                          "Add what is new in the model to the file, and keep all else")
                ->excludes(force);
        command.add_flag("--bare", typed_.bare, "Read no model, and write no entries")
            ->excludes(update);
        add_format(command);
    }

    void add_choices() {
        const auto action = [this] {
            return run_choices(subject(), from_utf8(typed_.root), typed_.output());
        };
        CLI::App& command = add_command(
            "choices", "List the surfaces, props and levels that a level's marks may name", action);
        command.add_option("FOLDER", typed_.subject, "A level's folder")->required();
        command.add_option("--root", typed_.root, "The project root")->type_name("DIR");
        add_format(command);
    }

    void add_amend() {
        const auto action = [this] {
            return run_amend(subject(), typed_.amendment(), typed_.output());
        };
        CLI::App& command = add_command(
            "amend", "Change one thing in a JSON file, and keep the rest as typed", action);
        command.add_option("FILE", typed_.subject, "A level_metadata.json or a levelcook.json")
            ->required();
        const auto add_pair = [&](const char* flag, std::vector<std::string>& pair,
                                  const char* names, const char* help) {
            return command.add_option(flag, pair, help)
                ->type_name(names)
                ->expected(2)
                ->allow_extra_args(false);
        };
        CLI::Option* set = add_pair("--set", typed_.set, "POINTER JSON",
                                    "Replace a value, or add an entry such as /zones/pit");
        add_pair("--rename", typed_.rename, "POINTER NAME", "Rename a key")->excludes(set);
        add_format(command);
    }

    void add_report() {
        const auto action = [this] {
            typed_.options.playtest = !typed_.no_playtest;
            return run_report(typed_.cook_request(Mode::validate), typed_.output());
        };
        CLI::App& command = add_command(
            "report", "Write an offline page of the level in 3D, with its findings", action);
        command.add_option("PATH", typed_.paths, "A level, a scene, or a folder to search")
            ->required()
            ->expected(1);
        command
            .add_option("-o,--output", typed_.output_path,
                        "FILE.html; FILE.png, for a map; or a folder, for an index and a page of "
                        "each level")
            ->type_name("PATH")
            ->required();
        add_job_options(command);
        command.add_flag("--playtest{false},--no-playtest", typed_.no_playtest,
                         "Whether to walk the level. Default: it is walked");
        add_format(command);
    }

    // ---- Commands on packs

    void add_inspect() {
        const auto action = [this] { return run_inspect(subject(), typed_.output()); };
        add_pack_command("inspect", "Show what a pack holds, and where its bytes go", action);
    }

    void add_raycast() {
        RaycastRequest& request = typed_.raycast;
        const auto action = [this] {
            return run_raycast(subject(), typed_.raycast, typed_.output());
        };
        CLI::App& command = add_pack_command("raycast", "Cast rays at a pack's collision", action);
        const char* rays_help = R"(JSON: {"rays": [{"origin": [...], "direction": [...]}]})";
        CLI::Option* rays =
            command.add_option("--rays", request.rays_file, rays_help)->type_name("FILE");
        command.add_option("--from", request.from, "Where the ray starts")
            ->type_name("X,Y,Z")
            ->excludes(rays);
        command.add_option("--direction", request.direction, "Where it points")
            ->type_name("X,Y,Z")
            ->excludes(rays);
        command.add_option("--max-distance", request.max_distance, "Default: no limit")
            ->type_name("METRES")
            ->check(quietly(CLI::NonNegativeNumber));
        command.add_option("--mask", request.mask, "A 32-bit mask. Default: all bits");
    }

    void add_verify() {
        const auto action = [this] { return run_verify(typed_.given_paths(), typed_.output()); };
        CLI::App& command =
            add_command("verify", "Check every checksum and index of packs", action);
        command.add_option("PACK", typed_.paths, ".lpak files")->required();
        add_format(command);
    }

    void add_export() {
        const auto action = [this] {
            return run_export(subject(), from_utf8(typed_.output_path), typed_.output());
        };
        CLI::App& command = add_pack_command(
            "export", "Write the baked collision as OBJ, to lay over the level in Blender", action);
        command.add_option("-o,--output", typed_.output_path, "The file to write")
            ->type_name("FILE.obj")
            ->required();
    }

    void add_diff() {
        const auto action = [this] {
            return run_diff(subject(), from_utf8(typed_.second_subject), typed_.exit_code,
                            typed_.output());
        };
        CLI::App& command = add_pack_command("diff", "Say what changed between two packs", action);
        command.add_option("NEW_PACK", typed_.second_subject, "The later one")->required();
        command.add_flag("--exit-code", typed_.exit_code, "Exit with 1 when they differ");
    }

    // ---- Other commands

    void add_explain() {
        const auto action = [this] { return run_explain(typed_.subject, typed_.output()); };
        CLI::App& command =
            add_command("explain", "Say why a diagnostic matters and how to fix it", action);
        command.add_option("CODE", typed_.subject, "Without one, all codes are listed");
        add_format(command, {"text", "json", "markdown"});
    }

    void add_schema() {
        const auto action = [this] { return run_schema(typed_.subject); };
        CLI::App& command = add_command("schema", "Print a JSON Schema, for an editor", action);
        command.add_option("NAME", typed_.subject, "Without one, the names are listed");
    }

    void add_console() {
        const auto action = [this] { return run_console(subject()); };
        CLI::App& command = add_command(
            "console", "Run scene_* commands, at a prompt or from standard input", action);
        command.add_option("SCENE", typed_.subject, "A scene or a scene's pack to load first");
    }

    CLI::App app_{
        "Checks Blender levels and scenes, and cooks them into packs that a game maps and queries.",
        "levelcook"};
    Arguments typed_;
    std::map<const CLI::App*, Action> actions_;
};

} // namespace

int run_command_line(int count, char** words) { return CommandLine().run(count, words); }

} // namespace levelcook

#include "cooker/cli/commands.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/level/project_config.hpp"

#include <CLI/CLI.hpp>

namespace levelcook {

using namespace levelpack;

namespace {

/// The options as they are typed.
struct Arguments {
    std::vector<std::string> paths;
    std::string path, other, out, root, cache_dir, depfile, shard = "1/1", profile, format = "text",
                                                            rays;
    std::vector<std::string> allow, warn, deny;
    JobOptions options;
    RaycastRequest raycast;
    unsigned threads = os::core_count();
    std::uint64_t cache_mib = 4096;
    bool no_cache = false, no_render = false, no_playtest = false, watch = false, check = false,
         verbose = false, force = false, exit_code = false;
};

void add_format(CLI::App& command, Arguments& a,
                const std::vector<std::string>& formats = {"text", "json"}) {
    command.add_option("--format", a.format, "How to print the result")
        ->check(CLI::IsMember(formats));
}

void add_job_options(CLI::App& command, Arguments& a) {
    command
        .add_option("--root", a.root,
                    "The project root. Default: the nearest folder with a levelcook.json, or above "
                    "levels/, Assets/ or Scenes/")
        ->type_name("DIR")
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""));
    command.add_flag("--lenient", a.options.lenient,
                     "Turn recoverable errors into warnings, and carry on");
    command.add_option("--allow", a.allow, "Hide a diagnostic")
        ->type_name("CODE")
        ->allow_extra_args(false)
        ->delimiter(',');
    command.add_option("--warn", a.warn, "Make a diagnostic a warning")
        ->type_name("CODE")
        ->allow_extra_args(false)
        ->delimiter(',');
    command.add_option("--deny", a.deny, "Make a diagnostic an error")
        ->type_name("CODE")
        ->allow_extra_args(false)
        ->delimiter(',');
    command
        .add_option("--profile", a.profile,
                    "For .sparkscene. Default: fps for Startup.sparkscene, else general")
        ->check(CLI::IsMember({"fps", "general"}));
    command.add_option("-j,--jobs", a.threads, "Threads. Default: all cores")
        ->type_name("N")
        ->check(CLI::Range(1, 4096).description(""));
}

void add_cook_options(CLI::App& command, Arguments& a) {
    command.add_option("PATH", a.paths,
                       "Level folders, scene files, or folders to search. Default: .");
    command
        .add_option("-o,--output", a.out,
                    "The folder for packs, or one FILE.lpak. Default: cooked, under the root")
        ->type_name("DIR");
    add_format(command, a, {"text", "json", "github", "sarif", "junit"});
    add_job_options(command, a);
    command.add_flag("--deny-warnings", a.options.deny_warnings, "Fail a source that has warnings");
    command.add_flag("--playtest", a.options.playtest, "Also walk the level from its spawn");
    command.add_flag("--no-render", a.no_render,
                     "Leave out meshes, materials and textures, for a server");
    command.add_flag("--watch", a.watch, "Repeat on each save");
    command.add_flag("-v,--verbose", a.verbose,
                     "Say why each source was cooked, and fold no repeats");
    command.add_flag("--no-cache", a.no_cache, "Neither read nor write the cache");
    command.add_option("--cache-dir", a.cache_dir, "Default: .levelcook-cache, under the root")
        ->type_name("DIR");
    command.add_option("--cache-size", a.cache_mib, "The cache's cap. Default: 4096")
        ->type_name("MiB")
        ->check(CLI::Range(0, 1 << 30).description(""));
    command
        .add_option("--depfile", a.depfile, "Write what each pack depends on, for Make or Ninja")
        ->type_name("FILE");
    command.add_option("--shard", a.shard, "Take only part I of N of the sources, counting from 1")
        ->type_name("I/N");
}

CookRequest request_of(const Arguments& a, CookRequest::Mode mode) {
    CookRequest request{.mode = mode,
                        .root = platform::from_utf8(a.root),
                        .output = platform::from_utf8(a.out),
                        .cache_folder = platform::from_utf8(a.cache_dir),
                        .depfile = platform::from_utf8(a.depfile),
                        .options = a.options,
                        .threads = a.threads,
                        .use_cache = !a.no_cache,
                        .cache_bytes = a.cache_mib << 20};
    for (const std::string& path : a.paths)
        request.paths.push_back(platform::from_utf8(path));
    if (request.paths.empty()) request.paths.emplace_back(".");
    request.options.render = !a.no_render;
    if (!a.profile.empty())
        request.options.profile = a.profile == "fps" ? Profile::fps : Profile::general;
    for (const auto& [names, severity] :
         {std::pair(&a.allow, Severity::allowed), std::pair(&a.warn, Severity::warning),
          std::pair(&a.deny, Severity::error)}) {
        for (const std::string& name : *names) {
            if (const auto refusal = refuse_override(name, severity))
                throw UsageError(refusal->message + "; " + refusal->help);
            if (const auto code = find_code(name)) request.options.overrides[*code] = severity;
        }
    }
    const std::size_t slash = a.shard.find('/');
    const int part = text::parse_int(a.shard.substr(0, slash)).value_or(0),
              parts = text::parse_int(a.shard.substr(slash + 1)).value_or(0);
    if (slash == std::string::npos || part < 1 || part > parts)
        throw UsageError("--shard takes I/N, with I from 1 to N, such as 2/4");
    request.shard = static_cast<std::size_t>(part);
    request.shard_count = static_cast<std::size_t>(parts);
    return request;
}

Output output_of(const Arguments& a) {
    constexpr std::array<std::string_view, 6> kNames{"text",  "json",  "github",
                                                     "sarif", "junit", "markdown"};
    return {static_cast<Format>(std::ranges::find(kNames, a.format) - kNames.begin()),
            terminal_wants_color(), a.verbose};
}

class Program {
public:
    Program() {
        app_.set_version_flag("--version", fmt::format("levelcook {} (pack format {})",
                                                       LEVELCOOK_VERSION, format::kVersion));
        app_.require_subcommand(0, 1);
        add_source_commands();
        add_pack_commands();
        add_other_commands();
    }

    int run(int count, char** words) {
        try {
            app_.parse(count, words);
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() == 0) return app_.exit(error);
            throw UsageError(std::string(error.what()) + "; see --help");
        }
        if (!app_.get_subcommands().empty()) return actions_.at(app_.get_subcommands()[0])();
        print_error(app_.help());
        return kUsageOrMachineFault;
    }

private:
    CLI::App& command(const char* name, const char* description, std::function<int()> action) {
        CLI::App* added = app_.add_subcommand(name, description);
        actions_[added] = std::move(action);
        return *added;
    }

    [[nodiscard]] fs::path path() const { return platform::from_utf8(a_.path); }
    [[nodiscard]] Output output() const { return output_of(a_); }

    void add_source_commands() {
        using Mode = CookRequest::Mode;
        CLI::App& cook = command("cook", "Validate, bake and write packs", [this] {
            return run_cook(request_of(a_, a_.check ? Mode::check : Mode::cook), output(),
                            a_.watch);
        });
        add_cook_options(cook, a_);
        cook.add_flag("--check", a_.check,
                      "Write nothing, and fail if a pack is stale, missing or left over");
        add_cook_options(command("validate", "Check as cook does, writing no pack",
                                 [this] {
                                     return run_cook(request_of(a_, Mode::validate), output(),
                                                     a_.watch);
                                 }),
                         a_);

        CLI::App& init =
            command("init", "Write a first level_metadata.json from the names in a model", [this] {
                return run_init(path(), platform::from_utf8(a_.root), a_.force, output());
            });
        init.add_option("FOLDER", a_.path, "The folder with level_model.glb")->required();
        init.add_option("--root", a_.root, "The project root")->type_name("DIR");
        init.add_flag("--force", a_.force, "Replace the file if it exists");
        add_format(init, a_);

        CLI::App& report = command(
            "report", "Write one offline page: the map, the diagnostics and the contents", [this] {
                const fs::path file = platform::from_utf8(std::exchange(a_.out, ""));
                a_.options.playtest = !a_.no_playtest;
                return run_report(request_of(a_, Mode::validate), file, output());
            });
        report.add_option("PATH", a_.paths, "A level or a scene")->required()->expected(1);
        report.add_option("-o,--output", a_.out, "FILE.html, or FILE.png for the map alone")
            ->type_name("FILE")
            ->required();
        add_job_options(report, a_);
        report.add_flag("--playtest{false},--no-playtest", a_.no_playtest,
                        "Whether to walk the level. Default: it is walked");
        add_format(report, a_);
    }

    CLI::App& pack_command(const char* name, const char* description, std::function<int()> action) {
        CLI::App& added = command(name, description, std::move(action));
        added.add_option("PACK", a_.path, "An .lpak file")->required();
        add_format(added, a_);
        return added;
    }

    void add_pack_commands() {
        pack_command("inspect", "Show what a pack holds, and where its bytes go",
                     [this] { return run_inspect(path(), output()); });

        CLI::App& raycast = pack_command("raycast", "Cast rays at a pack's collision", [this] {
            a_.raycast.rays = platform::from_utf8(a_.rays);
            return run_raycast(path(), a_.raycast, output());
        });
        CLI::Option* rays =
            raycast
                .add_option("--rays", a_.rays,
                            R"(JSON: {"rays": [{"origin": [...], "direction": [...]}]})")
                ->type_name("FILE");
        raycast.add_option("--from", a_.raycast.from, "Where the ray starts")
            ->type_name("X,Y,Z")
            ->excludes(rays);
        raycast.add_option("--direction", a_.raycast.direction, "Where it points")
            ->type_name("X,Y,Z")
            ->excludes(rays);
        raycast.add_option("--max-distance", a_.raycast.max_distance, "Default: no limit")
            ->type_name("METRES")
            ->check(CLI::Validator(CLI::NonNegativeNumber).description(""));
        raycast.add_option("--mask", a_.raycast.mask, "A 32-bit mask. Default: all bits");

        CLI::App& verify = command("verify", "Check every checksum and index of packs", [this] {
            return run_verify(request_of(a_, {}).paths, output());
        });
        verify.add_option("PACK", a_.paths, ".lpak files")->required();
        add_format(verify, a_);

        pack_command("export", "Write the baked collision as OBJ, to lay over the level in Blender",
                     [this] { return run_export(path(), platform::from_utf8(a_.out), output()); })
            .add_option("-o,--output", a_.out, "The file to write")
            ->type_name("FILE.obj")
            ->required();

        CLI::App& diff = pack_command("diff", "Say what changed between two packs", [this] {
            return run_diff(path(), platform::from_utf8(a_.other), a_.exit_code, output());
        });
        diff.add_option("NEW_PACK", a_.other, "The later one")->required();
        diff.add_flag("--exit-code", a_.exit_code, "Exit with 1 when they differ");
    }

    void add_other_commands() {
        CLI::App& explain = command("explain", "Say why a diagnostic matters and how to fix it",
                                    [this] { return run_explain(a_.path, output()); });
        explain.add_option("CODE", a_.path, "Without one, all codes are listed");
        add_format(explain, a_, {"text", "json", "markdown"});
        command("schema", "Print a JSON Schema, for an editor", [this] {
            return run_schema(a_.path);
        }).add_option("NAME", a_.path, "Without one, the names are listed");
        command("console", "Run scene_* commands, at a prompt or from standard input", [this] {
            return run_console(path());
        }).add_option("SCENE", a_.path, "A scene or a scene's pack to load first");
    }

    CLI::App app_{
        "Checks Blender levels and scenes, and cooks them into packs that a game maps and queries.",
        "levelcook"};
    Arguments a_;
    std::map<const CLI::App*, std::function<int()>> actions_;
};

} // namespace
} // namespace levelcook

int main(int count, char** words) {
    using namespace levelcook;
    try {
        os::survive_failed_writes();
        const int status = Program().run(count, words);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        print_error("levelcook: cannot write to standard output\n");
    } catch (const std::bad_alloc&) {
        print_error("levelcook: out of memory\n");
    } catch (const std::exception& error) {
        print_error("levelcook: " + text::printable(error.what()) + "\n");
    }
    return kUsageOrMachineFault;
}

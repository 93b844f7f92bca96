// explain, schema and init.

#include "cooker/cli/commands.hpp"
#include "cooker/project/starter_metadata.hpp"
#include "validator/json_schema/built_in.hpp"
#include "validator/level/project_config.hpp"
#include "validator/scene_text/components.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

std::string_view severity_of(const CodeInfo& info) {
    return name_of(Policy{}.severity(info.code, ""));
}

std::string_view standing_of(const CodeInfo& info) {
    return info.kind == CodeClass::recoverable ? "recoverable error" : severity_of(info);
}

std::string wrapped(std::string_view words) {
    std::string out;
    std::size_t width = 0;
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        if (width > 0) out += width + word.size() >= 96 ? '\n' : ' ';
        width = (out.ends_with('\n') ? 0 : width + 1) + word.size();
        out += word;
    }
    return out + "\n";
}

std::string as_markdown(std::span<const CodeInfo> codes) {
    std::string out =
        "# Diagnostics\n\n"
        "Every code, as `levelcook explain` gives it. `levelcook explain --format markdown` writes "
        "this page.\n\n"
        "An *error* leaves no correct pack and cannot be lowered. A *recoverable error* is a "
        "warning under "
        "`--lenient`.\n"
        "[Severities](command-line.md#severities) shows how to raise, lower or allow a code.\n\n"
        "| Code | Severity | Why it matters, and the fix |\n|---|---|---|\n";
    for (const CodeInfo& info : codes)
        out += fmt::format("| `{}` | {} | {} |\n", info.name, standing_of(info), info.explanation);
    return out;
}

std::string as_json(std::span<const CodeInfo> codes) {
    JsonWriter json;
    {
        const auto document = json.object();
        const auto list = json.array("codes");
        for (const CodeInfo& info : codes) {
            const auto entry = json.object();
            json.member("code", info.name)
                .member("severity", severity_of(info))
                .member("can_be_lowered", info.can_be_lowered())
                .member("explanation", info.explanation);
        }
    }
    return json.text();
}

} // namespace

int run_explain(const std::string& code, const Output& output) {
    std::span<const CodeInfo> codes = all_codes();
    if (!code.empty()) {
        const std::string rule = "f" + fold_case(code).substr(1) +
                                 ":"; // a rule of the fps profile also goes by its number
        const auto found = std::ranges::find_if(codes, [&](const CodeInfo& info) {
            return info.name == code || (fold_case(code).starts_with('f') &&
                                         fold_case(info.explanation).starts_with(rule));
        });
        if (found == codes.end()) {
            const Diagnostic why = refuse_override(code, Severity::error).value_or(Diagnostic{});
            throw UsageError(why.message + "; " + why.help);
        }
        codes = {found, 1};
    }
    if (output.format != Format::text)
        print(output.format == Format::json ? as_json(codes) : as_markdown(codes));
    else if (!code.empty())
        print(fmt::format("{} ({})\n\n{}", codes[0].name, standing_of(codes[0]),
                          wrapped(codes[0].explanation)));
    else
        for (const CodeInfo& info : codes)
            print(fmt::format("{:<26} {}\n", info.name, standing_of(info)));
    return 0;
}

int run_schema(const std::string& name) {
    std::map<std::string, std::string> schemas;
    for (const BuiltInSchema schema : kBuiltInSchemas)
        schemas.emplace(name_of(schema), text_of(schema));
    std::string names;
    for (const auto& [known, schema] : schemas)
        names += (names.empty() ? "" : ", ") + known;
    if (!schemas.contains(name)) throw UsageError("name one of the schemas: " + names);
    print(schemas.at(name));
    return 0;
}

int run_init(const fs::path& folder, const fs::path& root, bool force, const Output& output) {
    const fs::path place = resolved(folder),
                   project = root.empty() ? default_root(place, true) : resolved(root),
                   file = folder / kMetadataName;
    const auto inside = relative_within(place, project);
    std::error_code error;
    if (!inside) throw UsageError("the folder lies outside --root");
    if (!fs::is_directory(place, error))
        return output.fail(Code::source_not_found,
                           quote(platform::to_utf8(folder)) + " is not a folder",
                           "name the folder that holds level_model.glb");
    if (!force && fs::exists(fs::symlink_status(file, error)))
        return output.fail(Code::file_exists,
                           quote(platform::to_utf8(file)) +
                               " already exists, and was left as it is",
                           "to replace it, add --force");
    Diagnostics out;
    const auto starter = draft_metadata({project, *inside, true}, out);
    if (!starter) return output.fail({*inside, prefix_of(project), out.sorted()});
    if (const int status = output.save(file, starter->json, starter->summary);
        status != 0 || output.format == Format::json)
        return status;
    print("\nLeft to fill in:\n");
    for (const std::string& task : starter->to_do)
        print("  - " + text::printable(task) + "\n");
    print("\nThen check it with `levelcook validate`.\n");
    return 0;
}

} // namespace levelcook

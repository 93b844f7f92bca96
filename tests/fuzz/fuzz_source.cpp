// Cooks any bytes as one file of a small project, which LEVELCOOK_FUZZ_FILE names. make_seeds.py
// has the list.

#include "cooker/job/importing.hpp"
#include "cooker/job/job.hpp"
#include "cooker/reports/findings.hpp"
#include "validator/base/paths.hpp"
#include "validator/level/project_config.hpp"

#include <levelpack/levelpack.hpp>
#include <levelpack/text_scene_reader.hpp>

#include <cstdlib>
#include <fstream>

namespace {

using namespace levelcook;

/// A whole cook is dozens of times slower than reading a model, so only one in this many gets one.
constexpr std::size_t kModelsForEachCook = 32;

Source source_that_reads(const std::filesystem::path& root, std::string_view file) {
    if (file.starts_with("spark/")) return {root, std::string(file), false};
    if (file.starts_with("schemas/")) return {root, "levels/gatehouse", true};
    const bool is_the_settings = folder_of(file).empty();
    return {root, std::string(is_the_settings ? "levels/courtyard" : folder_of(file)), true};
}

/// Saving changes a file's own text, so it is a parser too.
void edit_and_save(const std::filesystem::path& file) {
    const levelpack::TextSceneReader reader;
    levelpack::SceneManager scenes(nullptr, &reader);
    if (!scenes.LoadScene(file)) return;

    scenes.Console_MoveNode(0, 1, 2, 3);
    scenes.RemoveNode(1);
    scenes.SaveScene(file);
    scenes.AddNode({.name = "New", .type = "cube"});
    scenes.GetMetadata().author = "A";
    scenes.SaveScene(file);
    if (!scenes.LoadScene(file)) std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const char* root = std::getenv("LEVELCOOK_FUZZ_ROOT");
    const char* file = std::getenv("LEVELCOOK_FUZZ_FILE");
    if (root == nullptr || file == nullptr) std::abort();
    std::ofstream(std::filesystem::path(root) / file, std::ios::binary)
        .write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(size));

    const bool is_of_a_model = folder_of(file) == "levels/a";
    if (is_of_a_model && size % kModelsForEachCook != 0) {
        SourceFiles files(root);
        Diagnostics out;
        const bool is_a_side_file = !file_name_of(file).starts_with("level_model");
        const char* model = is_a_side_file ? "levels/a/level_model.obj" : file;
        (void)import_file(files, files.locate("", model), out);
        return 0;
    }

    const Source source = source_that_reads(root, file);
    SourceFiles files(root);
    Diagnostics of_settings;
    const SourceSettings settings = ProjectConfig(files, of_settings).settings_for(source.label());
    const JobResult result = run_job(source, {.lenient = true, .settings = settings});
    (void)render_text({"", "", result.diagnostics}, false);
    // That is how a job says that its pack did not verify.
    for (const Diagnostic& each : result.diagnostics)
        if (each.code == Code::system_failure) std::abort();

    if (extension_of(file) == ".scene") edit_and_save(std::filesystem::path(root) / file);
    return 0;
}

// Cooks any bytes as one file of a small project, which LEVELCOOK_FUZZ_FILE names. make_seeds.py
// has the list.

#include "cooker/job/importing.hpp"
#include "cooker/job/job.hpp"
#include "cooker/reports/findings.hpp"
#include "validator/base/paths.hpp"
#include "validator/level/project_config.hpp"

#include <cstdlib>
#include <fstream>

namespace {

using namespace levelcook;

/// A whole cook is dozens of times slower than reading a model, so only one in this many gets one.
constexpr std::size_t kModelsForEachCook = 32;

Source source_that_reads(const std::filesystem::path& root, std::string_view file) {
    if (file.starts_with("spark/")) return {root, std::string(file), false};
    const bool is_the_settings = folder_of(file).empty();
    return {root, std::string(is_the_settings ? "levels/courtyard" : folder_of(file)), true};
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
        const char* model = extension_of(file) == ".mtl" ? "levels/a/level_model.obj" : file;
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
    return 0;
}

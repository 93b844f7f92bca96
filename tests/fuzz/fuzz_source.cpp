// Cooks any bytes as one file of a small project, which LEVELCOOK_FUZZ_FILE names. scripts/fuzz has
// the list.

#include "cooker/job/importing.hpp"
#include "cooker/job/job.hpp"
#include "cooker/reports/findings.hpp"
#include "validator/import/import.hpp"

#include <cstdlib>
#include <fstream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelcook;
    const char *root = std::getenv("LEVELCOOK_FUZZ_ROOT"),
               *file = std::getenv("LEVELCOOK_FUZZ_FILE");
    if (root == nullptr || file == nullptr) std::abort();
    std::ofstream(fs::path(root) / file, std::ios::binary)
        .write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(size));

    // A whole cook is dozens of times slower than reading the model, so only some models go on to
    // one.
    if (folder_of(file) == "levels/a" && size % 32 != 0) {
        SourceFiles files(root);
        Diagnostics out;
        const char* model =
            std::string_view(file).ends_with(".mtl") ? "levels/a/level_model.obj" : file;
        (void)import_file(files, files.locate("", model), out);
        return 0;
    }

    const bool is_level = !std::string_view(file).starts_with("spark/");
    const JobResult result = run_job({root,
                                      !is_level                 ? file
                                      : folder_of(file).empty() ? "levels/courtyard"
                                                                : std::string(folder_of(file)),
                                      is_level},
                                     {.lenient = true});
    (void)render_text({"", "", result.diagnostics}, false);
    if (result.succeeded) open_baked(result.pack).verify().value();
    return 0;
}

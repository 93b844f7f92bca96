#include "cooker/job/importing.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/hash/digest.hpp"
#include "cooker/job/inputs.hpp"
#include "cooker/os/os.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/bam_reader.hpp"
#include "validator/import/converter.hpp"
#include "validator/import/import.hpp"
#include "validator/import/model.hpp"

#include <filesystem>
#include <string_view>
#include <utility>

namespace levelcook {

struct SharedImport {
    Inputs inputs;
    std::vector<Diagnostic> diagnostics;
    std::optional<Model> model;
};
LEVELCOOK_MEMBERS(SharedImport, inputs, diagnostics, model)

namespace {

ConverterResult run_converter(const std::vector<std::string>& command, std::string_view input) {
    auto finished = os::run_to_end(command, input);
    if (!finished) return {.started = false};
    return {.started = true,
            .exit_status = finished->ending.exit_status,
            .output = std::move(finished->output)};
}

/// With a record and findings of its own, apart from those of any source.
SharedImport import_alone(const std::filesystem::path& root, const std::string& path) {
    SourceFiles files(root, digest_of);
    Diagnostics found;
    auto model = import_file(files, files.locate("", path), found);
    return {Inputs::of(files.record()), found.sorted(), std::move(model)};
}

} // namespace

std::optional<Model> import_file(SourceFiles& files, const Located& file, Diagnostics& out) {
    return import_model(files, file, run_converter, out);
}

Importer shared_importer(const Store* store, std::vector<std::string>& imported) {
    if (store == nullptr) return import_file;
    return [store, &imported](SourceFiles& files, const Located& file, Diagnostics& out) {
        const Digest key = Store::key("import", file.path);
        const auto lock = store->lock(key);
        auto entry = store->get<SharedImport>(key);
        if (!entry || entry->inputs.first_change(files.root())) {
            entry = import_alone(files.root(), file.path);
            if (is_repeatable(entry->diagnostics)) store->put(key, *entry);
            imported.push_back(file.path);
        }
        files.adopt(entry->inputs.record);
        for (const Diagnostic& each : entry->diagnostics)
            out.add(each);
        return std::move(entry->model);
    };
}

const std::string& installed_panda_version() {
    static const std::string version = panda_version(run_converter);
    return version;
}

} // namespace levelcook

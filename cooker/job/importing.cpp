#include "cooker/job/importing.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/cache/known_digests.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/job/inputs.hpp"
#include "cooker/os/os.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/memo.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/bam_reader.hpp"
#include "validator/import/converter.hpp"
#include "validator/import/import.hpp"
#include "validator/import/model.hpp"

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
            .was_killed = finished->ending.was_killed,
            .output = std::move(finished->output)};
}

/// With a record and findings of its own, apart from those of any source.
SharedImport import_alone(const SourceFiles& of_source, const std::string& path) {
    SourceFiles files = of_source.branch();
    Diagnostics found;
    auto model = import_file(files, files.locate("", path), found);
    return {Inputs::of(files.record()), found.sorted(), std::move(model)};
}

/// In a job's memo, of an image that the store is known to hold.
struct StoredImage {};

/// An image is an entry of its own, since many models may use it.
void save_import(const Store& store, const Digest& key, const SharedImport& entry, Memo& memo) {
    if (entry.model) {
        for (const ModelImage& image : entry.model->images) {
            memo.remember<StoredImage>(image.file.key(), [&] {
                if (!store.load(image.file.digest))
                    store.save(image.file.digest, *image.file.content);
                return StoredImage{};
            });
        }
    }
    store.put(key, entry);
}

std::optional<SharedImport> load_import(const Store& store, const Digest& key, SourceFiles& files) {
    std::optional<SharedImport> entry = store.get<SharedImport>(key);
    KnownDigests none_yet;
    if (!entry || entry->inputs.first_change(files, none_yet)) return std::nullopt;
    if (!entry->model) return entry;

    for (ModelImage& image : entry->model->images) {
        if (const SharedBytes* held = files.find_shared(image.file.digest)) {
            image.file = *held;
            continue;
        }
        std::optional<std::string> bytes = store.load(image.file.digest);
        if (!bytes) return std::nullopt;
        image.file = files.share(*std::move(bytes));
    }
    return entry;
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
        std::optional<SharedImport> entry = load_import(*store, key, files);
        if (!entry) {
            entry = import_alone(files, file.path);
            if (is_repeatable(entry->diagnostics)) save_import(*store, key, *entry, files.memo());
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

#include "cooker/job/importing.hpp"

#include "cooker/os/processes.hpp"
#include "validator/import/bam_reader.hpp"

namespace levelcook {
namespace {

ConverterResult run_converter(const std::vector<std::string>& command, std::string_view input) {
    os::Finished finished = os::run_program(command, input);
    return {true, finished.exit_status, std::move(finished.output)};
}

} // namespace

std::optional<Model> import_file(SourceFiles& files, const Located& file, Diagnostics& out) {
    return import_model(files, file, run_converter, out);
}

const std::string& installed_panda_version() {
    static const std::string version = panda_version(run_converter);
    return version;
}

} // namespace levelcook

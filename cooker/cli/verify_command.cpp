#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/verified_pack.hpp"
#include "cooker/reports/findings.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"

#include <filesystem>
#include <span>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

void write_verdicts(JsonWriter& json, std::span<const SourceFindings> all) {
    write_diagnostics(json, all);
    const auto results = json.array("results");
    for (const SourceFindings& findings : all) {
        const auto result = json.object();
        json.member("pack", findings.source);
        json.member("status", findings.diagnostics.empty() ? "valid" : "failed");
    }
}

} // namespace

int run_verify(const std::vector<std::filesystem::path>& packs, const Output& output) {
    std::vector<SourceFindings> all;
    for (const std::filesystem::path& file : packs) {
        const VerifiedPack opened = open_verified(file);
        all.push_back(opened.findings);
        if (output.format == Format::json) continue;
        if (opened.pack) {
            print("valid " + text::printable(opened.findings.source) + "\n");
        } else {
            print(render_text(opened.findings, output.color));
        }
    }
    if (output.format == Format::json)
        print_json([&](JsonWriter& json) { write_verdicts(json, all); });
    return exit_status_of(all);
}

} // namespace levelcook

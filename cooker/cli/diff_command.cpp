#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/verified_pack.hpp"
#include "cooker/reports/diff.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/json_writer.hpp"

#include <filesystem>
#include <span>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// As the `diff` tool has it.
constexpr int kPacksDiffer = 1;

void write_changes(JsonWriter& json, std::span<const Change> changes) {
    const auto list = json.array("changes");
    for (const Change& change : changes) {
        const auto entry = json.object();
        json.member("kind", change.kind);
        json.member("subject", change.subject);
        json.member_unless_empty("name", change.name);
        json.member("message", change.message);
    }
}

} // namespace

int run_diff(const std::filesystem::path& before, const std::filesystem::path& after,
             bool exit_code, const Output& output) {
    const VerifiedPack was = open_verified(before);
    if (!was.pack) return output.fail(was.findings);
    const VerifiedPack now = open_verified(after);
    if (!now.pack) return output.fail(now.findings);

    const std::vector<Change> changes = compare_packs(*was.pack, *now.pack);
    if (output.format == Format::json) {
        print_json([&](JsonWriter& json) { write_changes(json, changes); });
    } else if (changes.empty()) {
        print("no changes: the packs are identical\n");
    } else {
        for (const Change& change : changes)
            print(text::printable(change.message) + "\n");
    }
    return exit_code && !changes.empty() ? kPacksDiffer : kSuccess;
}

} // namespace levelcook

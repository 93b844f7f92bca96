#include "cli/commands.hpp"
namespace levelcook {
ReachMap playtest(const World&, const Pack&, unsigned, const Progress&, Diagnostics&) {
    throw UsageError("--playtest is not available yet");
}
int run_report(const CookRequest&, const fs::path&, const Output&) { throw UsageError("report is not available yet"); }
} // namespace levelcook

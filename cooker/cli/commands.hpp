#pragma once

// Each command is in a file of its name, and returns the program's exit status.

#include "cooker/cli/output.hpp"
#include "cooker/job/job_step.hpp"
#include "cooker/project/amendment.hpp"
#include "cooker/project/request.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// `validate` too.
int run_cook(const CookRequest& request, const Output& output, bool watch);
/// What `init` does with a file that is there already.
enum class IfPresent : std::uint8_t { refuse, replace, update };
int run_init(const std::filesystem::path& folder, const std::filesystem::path& root,
             IfPresent if_present, bool is_bare, const Output& output);
int run_choices(const std::filesystem::path& folder, const std::filesystem::path& root,
                const Output& output);
int run_amend(const std::filesystem::path& file, const Amendment& amendment, const Output& output);
/// The request's `output` is the file to write.
int run_report(const CookRequest& request, const Output& output);

/// The kind of worker that `run_report` starts, and its `JobHandler`.
inline constexpr std::string_view kReportWorker = "report";
std::string serve_report(std::string_view description, const StepListener& on_step);

/// As typed: either a file of rays, or one ray.
struct RaycastRequest {
    std::string rays_file;
    std::string from;
    std::string direction;
    float max_distance = levelpack::kUnlimited;
    std::uint32_t mask = levelpack::kAllMasks;
};

int run_inspect(const std::filesystem::path& pack, const Output& output);
int run_raycast(const std::filesystem::path& pack, const RaycastRequest& request,
                const Output& output);
int run_verify(const std::vector<std::filesystem::path>& packs, const Output& output);
int run_export(const std::filesystem::path& pack, const std::filesystem::path& file,
               const Output& output);
int run_diff(const std::filesystem::path& before, const std::filesystem::path& after,
             bool exit_code, const Output& output);

int run_explain(const std::string& code, const Output& output);
int run_schema(const std::string& name);
int run_console(const std::filesystem::path& scene);

} // namespace levelcook

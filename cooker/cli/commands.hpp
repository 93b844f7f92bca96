#pragma once

// Each command returns the program's exit status. Only main.cpp knows CLI11.

#include "cooker/cli/output.hpp"
#include "cooker/project/project_cook.hpp"

namespace levelcook {

int run_cook(const CookRequest& request, const Output& output, bool watch);
int run_report(const CookRequest& request, const fs::path& file, const Output& output);
int run_init(const fs::path& folder, const fs::path& root, bool force, const Output& output);

struct RaycastRequest {
    std::string from, direction;
    fs::path rays;
    float max_distance = levelpack::kUnlimited;
    std::uint32_t mask = levelpack::kAllMasks;
};

int run_inspect(const fs::path& pack, const Output& output);
int run_raycast(const fs::path& pack, const RaycastRequest& request, const Output& output);
int run_verify(const std::vector<fs::path>& packs, const Output& output);
int run_export(const fs::path& pack, const fs::path& file, const Output& output);
int run_diff(const fs::path& before, const fs::path& after, bool exit_code, const Output& output);

int run_explain(const std::string& code, const Output& output);
int run_schema(const std::string& name);
int run_console(const fs::path& scene);

} // namespace levelcook

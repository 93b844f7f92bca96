#pragma once

#include "cooker/job/task.hpp"
#include "cooker/project/request.hpp"

#include <cstddef>
#include <functional>
#include <string_view>

namespace levelcook {

/// Its functions are called on any thread, but one at a time.
struct CookListener {
    /// In the order of the tasks, whatever the order in which they finish.
    std::function<void(const Task&, const Outcome&)> finished;
    std::function<void(std::string_view what, std::size_t done, std::size_t total)> progress;
};

/// The program that calls this must serve `kTaskWorker`: see cooker/job/workers.hpp.
CookedProject cook_project(const CookRequest& request, const CookListener& listener);

} // namespace levelcook

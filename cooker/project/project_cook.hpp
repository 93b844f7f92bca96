#pragma once

#include "cooker/job/job_step.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/request.hpp"

#include <functional>

namespace levelcook {

/// Its functions are called on any thread, but one at a time.
struct CookListener {
    /// In the order of the tasks, whatever the order in which they finish.
    std::function<void(const Task&, const Outcome&)> finished;
    /// Of the tasks that were not in the cache. The task is the headway's job.
    std::function<void(const Headway&, const Task&)> progress;
};

/// The program that calls this must serve `kTaskWorker`: see cooker/job/workers.hpp.
CookedProject cook_project(const CookRequest& request, const CookListener& listener);

} // namespace levelcook

#pragma once

#include "cooker/cli/output.hpp"
#include "cooker/job/task.hpp"
#include "cooker/project/request.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/digest_value.hpp"

#include <chrono>
#include <cstddef>
#include <map>
#include <set>
#include <string>

namespace levelcook {

SourceFindings findings_of(const Task& task, const Outcome& outcome);

/// What a cook prints as its sources finish: text, or GitHub's annotations.
class Commentary {
public:
    Commentary(const Output& output, bool warnings_fail)
        : output_(output), warnings_fail_(warnings_fail) {}

    void tell(const Task& task, const Outcome& outcome);
    void summarize(const CookedProject& project, std::chrono::duration<double> taken);

private:
    void tell(SourceFindings findings);
    void say(const std::string& line) const;

    Output output_;
    bool warnings_fail_;
    std::set<Digest> told_;
    std::map<Severity, std::size_t> findings_;
    std::map<Status, std::size_t> sources_;
};

} // namespace levelcook

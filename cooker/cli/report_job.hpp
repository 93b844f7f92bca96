#pragma once

// One source's page or picture, as a worker makes it.

#include "cooker/job/source.hpp"
#include "cooker/reports/page/index_page.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace levelcook {

struct ReportOrder {
    Source source;
    JobOptions options;
    unsigned threads = 1;
    bool is_picture = false;
    std::string index_address{}; ///< From the page, when there is an index.
};

struct ReportReply {
    std::string bytes{}; ///< Empty when the machine failed.
    std::vector<Diagnostic> diagnostics{};
    std::vector<Observation> record{};
    page::LevelFacts facts{};
};

/// `take` gets the replies one at a time, in any order, each with the index of its order.
void make_reports(std::vector<ReportOrder> orders, unsigned threads,
                  const std::function<void(std::size_t, ReportReply)>& take);

} // namespace levelcook

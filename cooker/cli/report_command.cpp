#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/cli/report_job.hpp"
#include "cooker/job/job.hpp"
#include "cooker/job/source.hpp"
#include "cooker/project/discovery.hpp"
#include "cooker/project/places.hpp"
#include "cooker/project/request.hpp"
#include "cooker/reports/finding_order.hpp"
#include "cooker/reports/findings.hpp"
#include "cooker/reports/page/html.hpp"
#include "cooker/reports/page/index_page.hpp"
#include "cooker/reports/picture/map_data.hpp"
#include "cooker/reports/picture/map_png.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/other_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kIndexName = "index.html";

bool is_empty_or_a_report(const std::filesystem::path& file) {
    if (!platform::is_file(file)) return true; // the write says what is wrong
    const std::optional<std::string> bytes = read_whole_file(file);
    return bytes && (bytes->empty() || page::is_our_page(*bytes) || is_map_png(*bytes));
}

bool was_read(const std::filesystem::path& file, const Source& source,
              std::span<const Observation> record) {
    return std::ranges::any_of(record, [&](const Observation& seen) {
        return seen.kind == Observation::Kind::read &&
               platform::is_same_file(file, source.root / platform::from_utf8(seen.path));
    });
}

ReportOrder order_for(const Source& source, const CookRequest& request, const Discovery& found) {
    ReportOrder order{.source = source, .options = request.options};
    order.options.settings = found.settings_for(source);
    order.options.settings.pack = {}; // it shows the level as its designer knows it
    order.options.keeps_every_finding = true;
    return order;
}

/// The page has each list whole, which a terminal has no room for.
void print_briefly(SourceFindings findings, const Output& output) {
    constexpr std::size_t kMostBytesInAMessage = 500;
    if (output.format != Format::text) return;
    for (Diagnostic& each : findings.diagnostics) {
        const std::size_t comma = each.message.find(", ", kMostBytesInAMessage);
        if (comma != std::string::npos)
            each.message.replace(comma, std::string::npos, ", … (the page has it whole)");
    }
    print(render_text(findings, output.color));
}

/// For a fault that leaves no level to show. An earlier report must not go on saying that all is
/// well.
int report_failure(const std::filesystem::path& file, bool is_picture,
                   const SourceFindings& findings, const Output& output) {
    if (!is_empty_or_a_report(file)) return output.fail(findings);

    const std::string bytes = is_picture ? map_as_png(gather_map(findings.source, nullptr, {}),
                                                      gravest_first(findings.diagnostics))
                                         : page::index_page(findings.source, {}, {&findings, 1});
    print_briefly(findings, output);
    std::ignore = platform::create_folders(file.parent_path()); // the write says what is wrong
    const int status = output.save(file, bytes, is_picture ? "the map" : "the report", findings);
    return std::max(status, exit_status_of(findings));
}

int report_one(const CookRequest& request, const Discovery& found, bool is_picture,
               const Output& output) {
    if (found.sources.size() != 1) {
        throw UsageError(fmt::format("a report is of one level or scene, and there are {} here; "
                                     "for a page of each, give -o a folder",
                                     found.sources.size()));
    }
    if (!is_empty_or_a_report(request.output)) return output.refuse_foreign_file(request.output);

    const Source& source = found.sources[0];
    ReportOrder order = order_for(source, request, found);
    order.is_picture = is_picture;
    ReportReply reply;
    make_reports({order}, request.threads,
                 [&](std::size_t, ReportReply made) { reply = std::move(made); });

    // The report is written even for a source with errors: it is where they are shown.
    const SourceFindings findings{source.label(), prefix_of(source.root), reply.diagnostics};
    if (reply.bytes.empty()) return report_failure(request.output, is_picture, findings, output);
    if (was_read(request.output, source, reply.record))
        return output.refuse_source_file(request.output);

    print_briefly(findings, output);
    const int status =
        output.save(request.output, reply.bytes, is_picture ? "the map" : "the report", findings);
    return std::max(status, exit_status_of(findings));
}

/// Each page lies in the folder as its source does in the project.
std::vector<page::IndexEntry> entries_for(std::span<const Source> sources) {
    std::vector<page::IndexEntry> entries;
    std::set<std::string> taken{std::string(kIndexName)};
    for (const Source& source : sources) {
        const std::string stem =
            source.path.empty() ? platform::to_utf8(source.root.filename()) : source.path;
        std::string name = stem + ".html";
        for (int number = 2; !taken.insert(fold_case(name)).second; ++number)
            name = fmt::format("{}-{}.html", stem, number);

        entries.push_back({.source = source.label(),
                           .pack_name = OtherSource{source.path, source.is_level}.pack_name(),
                           .page = name});
    }
    return entries;
}

std::string address_of_index(std::string_view from_page) {
    std::string address;
    for (const char letter : from_page)
        address += letter == '/' ? "../" : "";
    return address.append(kIndexName);
}

int report_project(const CookRequest& request, const Discovery& found, const Output& output) {
    if (found.sources.empty()) throw UsageError("there is no level or scene here to report on");

    const std::filesystem::path index = request.output / kIndexName;
    if (!is_empty_or_a_report(index)) return output.refuse_foreign_file(index);

    std::vector<page::IndexEntry> levels = entries_for(found.sources);
    const auto file_of = [&](std::size_t i) {
        return request.output / platform::from_utf8(levels[i].page);
    };
    std::vector<ReportOrder> orders;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (!is_empty_or_a_report(file_of(i))) return output.refuse_foreign_file(file_of(i));
        orders.push_back(order_for(found.sources[i], request, found));
        orders.back().index_address = address_of_index(levels[i].page);
    }

    std::vector<SourceFindings> problems = found.problems;
    make_reports(std::move(orders), request.threads, [&](std::size_t i, ReportReply reply) {
        levels[i].facts = std::move(reply.facts);
        levels[i].findings = std::move(reply.diagnostics);
        if (reply.bytes.empty()) {
            levels[i].page.clear();
            return;
        }

        std::ignore =
            platform::create_folders(file_of(i).parent_path()); // the write says what is wrong
        if (const auto written = platform::replace_file(file_of(i), reply.bytes); !written) {
            problems.push_back(
                problem_with(levels[i].source, Code::system_failure, written.error().message()));
            levels[i].page.clear();
        }
    });

    SourceFindings all;
    const auto tell = [&](const SourceFindings& findings) {
        print_briefly(findings, output);
        all.diagnostics.insert(all.diagnostics.end(), findings.diagnostics.begin(),
                               findings.diagnostics.end());
    };
    std::ranges::for_each(problems, tell);
    for (std::size_t i = 0; i < levels.size(); ++i)
        tell({levels[i].source, prefix_of(found.sources[i].root), levels[i].findings});

    const std::string project = platform::to_utf8(found.sources.front().root.filename());
    const int status = output.save(index, page::index_page(project, levels, problems),
                                   "the index of " + count_of(levels.size(), "level"), all);
    return std::max(status, exit_status_of(all));
}

} // namespace

int run_report(const CookRequest& request, const Output& output) {
    // A name with any other extension is more likely a slip than a new folder.
    const std::string extension = extension_of(platform::to_utf8(request.output.filename()));
    const bool is_one_file = extension == ".png" || extension == ".html";
    if (!is_one_file && !extension.empty() && !platform::is_folder(request.output))
        throw UsageError("-o must name an .html file, a .png file or a folder; "
                         "end a new folder's name with a slash if it has a dot");

    const Discovery found = discover(request.paths, request.root, {});
    const bool is_picture = extension == ".png";
    for (const SourceFindings& problem : found.problems) {
        if (exit_status_of(problem) == kSuccess) continue;
        if (found.sources.empty()) return output.fail(problem);
        return report_failure(is_one_file ? request.output : request.output / kIndexName,
                              is_picture, problem, output);
    }

    return is_one_file ? report_one(request, found, is_picture, output)
                       : report_project(request, found, output);
}

} // namespace levelcook

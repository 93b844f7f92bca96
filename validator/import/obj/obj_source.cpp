#include "validator/import/obj/obj_source.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/text_file.hpp"
#include "validator/import/import_context.hpp"

#include <cassert>
#include <cstddef>
#include <utility>

namespace levelcook::obj {
namespace {

/// A backslash at the end of a line joins it to the next. Blanks take the place of both it and the
/// line break, so offsets stay as they are.
std::string join_continued_lines(std::string content) {
    std::string_view rest = content;
    while (!rest.empty()) {
        const std::string_view line = levelpack::text::trim(take_line(rest));
        const bool is_comment = line.starts_with('#'); // which always ends with its line
        if (is_comment || !line.ends_with('\\')) continue;

        const auto backslash = static_cast<std::size_t>(&line.back() - content.data());
        const std::size_t next_line = content.size() - rest.size();
        for (std::size_t offset = backslash; offset < next_line; ++offset)
            content[offset] = ' ';
    }
    return content;
}

} // namespace

Source::Source(ImportContext& importing, std::string bytes)
    : context(importing),
      file_(TextFile::decode(importing.model.file, std::move(bytes), importing.out)),
      text_(file_.text()) {
    if (text_.find('\\') != std::string_view::npos) {
        joined_ = join_continued_lines(file_.text());
        text_ = joined_;
    }
    if (text_.find('\0') != std::string_view::npos)
        fail("it is not text, so it is not an OBJ model");
}

Location Source::at(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - text_.data());
    assert(part.empty() || offset < text_.size());
    return file_.at(offset, part.size());
}

void Source::fail(std::string_view part, std::string_view problem) const {
    context.refuse(at(part), problem);
}

void Source::fail(std::string_view problem) const {
    const std::string_view start = text_.substr(0, 0);
    fail(start, problem);
}

} // namespace levelcook::obj

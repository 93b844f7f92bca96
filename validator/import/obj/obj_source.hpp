#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"
#include "validator/import/import_context.hpp"

#include <string>
#include <string_view>

namespace levelcook::obj {

/// An OBJ file's text with one statement on each line, and the place in the file of any part of it.
class Source {
public:
    Source(ImportContext& importing, std::string bytes);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    ImportContext& context;

    /// Valid while this lives.
    [[nodiscard]] std::string_view text() const { return text_; }
    /// `part` is a view of `text()`.
    [[nodiscard]] Location at(std::string_view part) const;

    /// Refuses the model, for a problem at `part`.
    [[noreturn]] void fail(std::string_view part, std::string_view problem) const;
    /// Refuses the model, for a problem with no one place.
    [[noreturn]] void fail(std::string_view problem) const;

private:
    TextFile file_;
    std::string joined_;    ///< A copy with continued lines joined, if the file may have any.
    std::string_view text_; ///< Of `joined_`, or else of `file_`.
};

} // namespace levelcook::obj

#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace levelcook {

/// Takes values from one line of a text scene. The line's first fault is reported, and later reads
/// give defaults. Each `what` names the value for a message, such as "the position".
class LineReader {
public:
    /// `line` is a view of the file's text.
    LineReader(const TextFile& file, std::string_view line, Diagnostics& out)
        : file_(file), out_(out), rest_(line), last_(line) {}

    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] bool has_more() const;
    /// Of the last value taken.
    [[nodiscard]] std::size_t offset() const { return file_.offset_of(last_); }

    std::string_view word(std::string_view what);
    /// A bare word, or text in double quotes where a backslash makes the next character literal.
    std::string string(std::string_view what);
    float number(std::string_view what);
    int integer(std::string_view what);
    levelpack::Vec3 vector(std::string_view what);

    void expect_end();
    /// About the last value taken.
    void fail(std::string message, std::string help);

private:
    std::string quoted_string(std::string_view from_quote);

    const TextFile& file_;
    Diagnostics& out_;
    std::string_view rest_;
    std::string_view last_;
    bool ok_ = true;
};

} // namespace levelcook

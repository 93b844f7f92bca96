#pragma once

#include "validator/base/text_file.hpp"

namespace levelcook {

/// Takes values from one line of a text scene. The line's first fault is reported, and later reads
/// give defaults.
class LineReader {
public:
    LineReader(const TextFile& file, std::string_view line, Diagnostics& out)
        : file_(file), rest_(line), out_(out) {}

    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] bool has_more() const { return ok_ && !levelpack::text::trim(rest_).empty(); }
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
    const TextFile& file_;
    std::string_view rest_, last_ = rest_;
    Diagnostics& out_;
    bool ok_ = true;
};

} // namespace levelcook

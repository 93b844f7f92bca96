#pragma once

#include "validator/base/diagnostics.hpp"

#include <cassert>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

/// A source's text, which can say where an offset lies.
class TextFile {
public:
    /// Takes the bytes as they are.
    TextFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

    /// Turns what editors save into UTF-8: a byte-order mark, UTF-16, Windows-1252, lines that end
    /// in CR alone.
    static TextFile decode(std::string path, std::string bytes, Diagnostics& out);

    /// The way back: `text` in the encoding that `original` was saved in, if that can hold it.
    static std::string encode_like(std::string_view original, std::string_view text);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] Location whole() const { return {.file = path_}; }
    [[nodiscard]] Location at(std::size_t offset, std::size_t size = 1) const;
    /// `part` is a view of `text()`.
    [[nodiscard]] Location at(std::string_view part) const {
        return at(offset_of(part), part.size());
    }
    [[nodiscard]] std::size_t offset_of(std::string_view part) const {
        assert(part.data() >= text_.data() && part.data() <= text_.data() + text_.size());
        return static_cast<std::size_t>(part.data() - text_.data());
    }

private:
    [[nodiscard]] std::size_t line_of(std::size_t offset) const;

    std::string path_;
    std::string text_;
    mutable std::vector<std::size_t> line_starts_; // found when the first message needs them
};

} // namespace levelcook

#include "validator/base/encodings.hpp"

#include "runtime-loader/format/text.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace levelcook {
namespace {

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

class Utf8Converter {
public:
    enum class Way : bool { to_utf8, from_utf8 };

    explicit Utf8Converter(const char* encoding, Way way = Way::to_utf8)
        : handle_(way == Way::to_utf8 ? ::iconv_open("UTF-8", encoding)
                                      : ::iconv_open(encoding, "UTF-8")) {
        if (reinterpret_cast<std::intptr_t>(handle_) != -1) return;
        throw std::system_error(errno, std::generic_category(),
                                std::string("this system cannot convert text from ") + encoding);
    }
    Utf8Converter(const Utf8Converter&) = delete;
    Utf8Converter& operator=(const Utf8Converter&) = delete;
    ~Utf8Converter() { ::iconv_close(handle_); }

    /// Moves text from `rest` to `out`, as far as the first unit that is no character.
    void convert(std::string_view& rest, std::string& out) {
        std::array<char, 4096> block;                // filled by iconv
        char* from = const_cast<char*>(rest.data()); // it is only read
        std::size_t left = rest.size();
        for (bool block_was_full = true; block_was_full;) {
            char* to = block.data();
            std::size_t room = block.size();
            const bool stopped = ::iconv(handle_, &from, &left, &to, &room) == SIZE_MAX;
            block_was_full = stopped && errno == E2BIG;
            out.append(block.data(), to);
        }
        rest.remove_prefix(rest.size() - left);
    }

private:
    iconv_t handle_;
};

struct WideForm {
    const char* name;
    std::size_t unit_size;
};

WideForm form_of(WideEncoding encoding) {
    switch (encoding) {
    case WideEncoding::utf16_little: return {"UTF-16LE", 2};
    case WideEncoding::utf16_big: return {"UTF-16BE", 2};
    case WideEncoding::utf32_little: return {"UTF-32LE", 4};
    case WideEncoding::utf32_big: return {"UTF-32BE", 4};
    }
    return {};
}

/// Keeps all that is UTF-8, and calls `replace(byte, out)` for each other byte.
template <class Replace> std::string mend_utf8(std::string_view bytes, Replace replace) {
    std::string out;
    for (;;) {
        const std::size_t valid = utf8_prefix_size(bytes);
        out += bytes.substr(0, valid);
        if (valid == bytes.size()) return out;
        replace(bytes.substr(valid, 1), out);
        bytes.remove_prefix(valid + 1);
    }
}

} // namespace

std::string from_wide(std::string_view bytes, WideEncoding encoding) {
    const WideForm form = form_of(encoding);
    Utf8Converter converter(form.name);
    std::string out;
    for (;;) {
        converter.convert(bytes, out);
        if (bytes.size() < form.unit_size) return out;
        out += kReplacementCharacter;
        bytes.remove_prefix(form.unit_size);
    }
}

std::string from_windows_1252(std::string_view bytes) {
    Utf8Converter windows("CP1252");
    Utf8Converter latin("ISO-8859-1");
    return mend_utf8(bytes, [&](std::string_view byte, std::string& out) {
        windows.convert(byte, out);
        latin.convert(byte, out); // five bytes have no letter, and Windows keeps their numbers
    });
}

std::string to_wide(std::string_view text, WideEncoding encoding) {
    std::string out;
    Utf8Converter(form_of(encoding).name, Utf8Converter::Way::from_utf8).convert(text, out);
    return out;
}

std::optional<std::string> to_windows_1252(std::string_view text) {
    std::string out;
    Utf8Converter("CP1252", Utf8Converter::Way::from_utf8).convert(text, out);
    if (!text.empty()) return std::nullopt;
    return out;
}

std::string as_valid_utf8(std::string_view bytes) {
    return mend_utf8(bytes,
                     [](std::string_view, std::string& out) { out += kReplacementCharacter; });
}

std::size_t utf8_prefix_size(std::string_view bytes) {
    std::size_t size = 0;
    while (const std::size_t letter = levelpack::text::utf8_length(bytes.substr(size)))
        size += letter;
    return size;
}

} // namespace levelcook

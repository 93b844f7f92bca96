#pragma once

// Markup is made only here, where whatever is not `Html` already is escaped.

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace levelcook::page {

struct Html {
    std::string markup{};

    void operator+=(const Html& more) { markup += more.markup; }
};

std::string as_markup(std::string_view words);
inline std::string_view as_markup(const Html& part) { return part.markup; }
inline std::size_t as_markup(std::size_t number) { return number; }

/// `pattern` is ours, with a `{}` for each part.
template <class... Parts> Html html(std::string_view pattern, const Parts&... parts) {
    return {fmt::format(fmt::runtime(pattern), as_markup(parts)...)};
}

/// `form`, with each `{{name}}` replaced. What goes in is not searched again.
Html fill_in(std::string_view form, const std::map<std::string_view, Html>& slots);

/// A whole page, with the style sheet.
std::string whole_page(std::string_view title, const Html& body);

/// Whether the file is a page that this or an earlier levelcook wrote.
bool is_our_page(std::string_view bytes);

} // namespace levelcook::page

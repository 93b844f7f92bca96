#include "validator/base/wording.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/unicode.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace levelcook {

using namespace levelpack;

std::string quote(std::string_view name) {
    constexpr std::size_t kLongest = 200; // bytes: about two lines of a terminal
    if (name.size() <= kLongest) return fmt::format("'{}'", name);

    std::size_t end = kLongest;
    while (end > 0 && continues_character(name[end]))
        --end;
    return fmt::format("'{}...'", name.substr(0, end));
}

namespace {
bool shortens_lists = true;
} // namespace

void stop_shortening_lists() { shortens_lists = false; }

std::string quote_list(const std::vector<std::string>& names, std::size_t most,
                       std::string_view joiner) {
    const std::size_t named = shortens_lists ? std::min(names.size(), most) : names.size();
    std::string list;
    for (std::size_t i = 0; i < named; ++i) {
        const bool is_last = i + 1 == names.size();
        if (i > 0) list += is_last ? fmt::format(" {} ", joiner) : ", ";
        list += quote(names[i]);
    }
    if (named == names.size()) return list;
    return fmt::format("{} {} {} more", list, joiner, names.size() - named);
}

std::string count_of(std::size_t count, std::string_view noun, std::string_view plural) {
    constexpr std::size_t kDigitsInAGroup = 3;
    if (count == 1) return fmt::format("1 {}", noun);

    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > kDigitsInAGroup; at -= kDigitsInAGroup)
        digits.insert(at - kDigitsInAGroup, ",");
    if (plural.empty()) return fmt::format("{} {}s", digits, noun);
    return fmt::format("{} {}", digits, plural);
}

std::string rounded(double value) {
    constexpr double kLargestSpeltOut = 1e9; // beyond it, an exponent reads better
    constexpr double kMillimetresPerMetre = 1000;
    if (!(std::abs(value) < kLargestSpeltOut)) return fmt::format("{:g}", value);

    const double nearest = std::round(value * kMillimetresPerMetre) / kMillimetresPerMetre;
    return fmt::format("{}", nearest + 0.0); // adding zero turns -0 into 0
}

std::string coordinates(Vec3 point) {
    return fmt::format("({}, {}, {})", rounded(point.x), rounded(point.y), rounded(point.z));
}

std::string byte_size(std::uint64_t bytes) {
    constexpr double kKiB = 1024;
    constexpr double kMiB = kKiB * kKiB;
    constexpr double kGiB = kMiB * kKiB;
    const auto size = static_cast<double>(bytes);
    if (size < kKiB) return fmt::format("{} B", bytes);
    if (size < kMiB) return fmt::format("{:.1f} KiB", size / kKiB);
    if (size < kGiB) return fmt::format("{:.1f} MiB", size / kMiB);
    return fmt::format("{:.1f} GiB", size / kGiB);
}

std::string number_help(std::string_view word) {
    std::string pointed(text::trim(word));
    std::ranges::replace(pointed, ',', '.');
    const bool has_comma = word.find(',') != std::string_view::npos;
    if (has_comma && text::parse_float(pointed))
        return fmt::format("write a decimal point instead of the decimal comma: {}", pointed);
    return "write a finite number, such as -1.5";
}

} // namespace levelcook

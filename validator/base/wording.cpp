#include "validator/base/wording.hpp"

#include <numeric>

namespace levelcook {

using namespace levelpack;

namespace {

// An accented Latin letter is one character, whether it is stored whole or, as macOS does, as a
// letter and a mark.
std::string comparable(std::string_view name) {
    std::string out;
    const std::string folded = fold_case(name);
    for (std::size_t i = 0; i < folded.size(); ++i) {
        const auto byte = static_cast<unsigned char>(folded[i]);
        const bool is_whole = byte >= 0xC3 && byte <= 0xC5, is_mark = byte == 0xCC && !out.empty();
        if (is_mark) out.pop_back();
        out += is_whole || is_mark ? '\1' : folded[i];
        if (is_whole || is_mark) ++i;
    }
    return out;
}

} // namespace

std::string quote(std::string_view name) {
    constexpr std::size_t kLongest = 200;
    if (name.size() <= kLongest) return fmt::format("'{}'", name);
    std::size_t end = kLongest;
    while (end > 0 && (name[end] & 0xC0) == 0x80)
        --end;
    return fmt::format("'{}...'", name.substr(0, end));
}

std::string quote_list(const std::vector<std::string>& names, std::size_t most,
                       std::string_view joiner) {
    const std::size_t named = std::min(names.size(), most);
    std::string out;
    for (std::size_t i = 0; i < named; ++i) {
        if (i > 0) out += i + 1 == names.size() ? fmt::format(" {} ", joiner) : ", ";
        out += quote(names[i]);
    }
    return named < names.size() ? fmt::format("{} {} {} more", out, joiner, names.size() - named)
                                : out;
}

std::string count_of(std::size_t count, std::string_view noun, std::string_view plural) {
    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > 3; at -= 3)
        digits.insert(at - 3, ",");
    if (count == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", digits, noun)
                          : fmt::format("{} {}", digits, plural);
}

std::string rounded(double value) {
    if (!(std::abs(value) < 1e9)) return fmt::format("{:g}", value);
    return fmt::format("{}", std::round(value * 1000) / 1000 + 0.0);
}

std::string coordinates(Vec3 point) {
    return fmt::format("({}, {}, {})", rounded(point.x), rounded(point.y), rounded(point.z));
}

std::string byte_size(std::uint64_t bytes) {
    if (bytes < 1024) return fmt::format("{} B", bytes);
    const double kib = static_cast<double>(bytes) / 1024;
    if (kib < 1024) return fmt::format("{:.1f} KiB", kib);
    return kib < 1024 * 1024 ? fmt::format("{:.1f} MiB", kib / 1024)
                             : fmt::format("{:.1f} GiB", kib / 1024 / 1024);
}

std::string did_you_mean(std::string_view name) {
    const bool has_accents = comparable(name).find('\1') != std::string::npos;
    return fmt::format(
        "did you mean {}?{}", quote(name),
        has_accents
            ? " If the two look the same, their accents are encoded differently: copy this one"
            : "");
}

std::string fold_case(std::string_view name) {
    std::string out(name);
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (out[i] >= 'A' && out[i] <= 'Z') out[i] = static_cast<char>(out[i] | 0x20);
        if ((out[i] & 0x80) == 0 || text::utf8_length(name.substr(i)) != 2) continue;
        int letter = (out[i] & 0x1F) << 6 | (out[i + 1] & 0x3F);
        const auto within = [&](int low, int high) { return letter >= low && letter <= high; };
        if ((within(0xC0, 0xDE) && letter != 0xD7) || within(0x391, 0x3A9) || within(0x410, 0x42F))
            letter += 0x20;
        else if (within(0x400, 0x40F))
            letter += 0x50;
        else if (within(0x100, 0x137) || within(0x14A, 0x177))
            letter |= 1;
        else if (within(0x139, 0x148) || within(0x179, 0x17E))
            letter += letter & 1;
        out[i] = static_cast<char>(0xC0 | letter >> 6);
        out[++i] = static_cast<char>(0x80 | (letter & 0x3F));
    }
    return out;
}

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
    constexpr std::size_t kLongest = 128;
    const std::size_t slack = most + static_cast<std::size_t>(std::ranges::count(a, '\xCC') +
                                                              std::ranges::count(b, '\xCC'));
    if (a.size() > b.size() + slack || b.size() > a.size() + slack || a.size() > kLongest)
        return a == b ? 0 : most + 1;
    const std::string x = comparable(a), y = comparable(b);
    std::vector<std::size_t> older(y.size() + 1), old(y.size() + 1), row(y.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= x.size(); ++i) {
        std::swap(older, old);
        std::swap(old, row);
        row[0] = i;
        for (std::size_t j = 1; j <= y.size(); ++j) {
            row[j] =
                std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (x[i - 1] == y[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
        if (std::ranges::min(row) > most) return most + 1;
    }
    return std::min(row.back(), most + 1);
}

Closest::Closest(std::string_view word)
    : word_(word), limit_(std::clamp<std::size_t>((word.size() + 1) / 3, 1, 3)) {}

void Closest::consider(std::string_view candidate) {
    const std::size_t distance = edit_distance(word_, candidate, limit_);
    if (distance > limit_ || (best_ && distance == limit_)) return;
    best_ = candidate;
    limit_ = distance;
}

} // namespace levelcook

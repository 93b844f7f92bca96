#include "validator/import/obj/obj_vertices.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_source.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace levelcook::obj {

using namespace levelpack;

namespace {

constexpr std::size_t kMostNumbers = 8;      // a position, a weight and RGBA; the rest is not read
constexpr std::size_t kNumbersWithColor = 6; // a lone fourth is a weight, which only curves use

// A colour's parts run to 1 or to 255, throughout a file. A bright one may pass 1, but not this.
constexpr float kLargestUnitChannel = 4;
constexpr float kLargestByteChannel = 255;

/// What to make of a NaN or an infinity.
enum class NotFinite : std::uint8_t {
    refuse,
    read_as_zero, ///< For a normal or a UV, where it moves nothing.
};

struct LineNumbers {
    std::array<float, kMostNumbers> values{}; ///< Zero past `count`.
    std::size_t count = 0;
};

bool has_text(std::string_view word, std::string_view part) {
    return word.find(part) != std::string_view::npos;
}

/// Refuses the model for a word that is no number, unless it may be read as zero.
void check_bad_number(const Source& source, std::string_view word, NotFinite policy) {
    // Such as "-nan", "inf", "1.#INF" and "1.#IND".
    const std::string lower = fold_case(word);
    const bool is_not_finite =
        has_text(lower, "nan") || has_text(lower, "inf") || has_text(lower, "#ind");
    if (!is_not_finite)
        source.context.refuse(source.at(word), quote(word) + " is not a number", number_help(word));

    if (policy == NotFinite::refuse) {
        source.context.refuse(source.at(word), quote(word) + " is not a finite number",
                              number_help(word), Code::not_finite);
    }
}

LineNumbers read_line_numbers(const Source& source, std::string_view keyword, std::string_view rest,
                              std::size_t least, NotFinite policy) {
    LineNumbers numbers;
    while (numbers.count < kMostNumbers) {
        const std::string_view word = take_word(rest);
        if (word.empty() || word.starts_with('#')) break;

        // A comment may touch the last number, but "1.#INF" is how old Windows programs print
        // infinity.
        std::optional<float> number = text::parse_float(word);
        if (!number && has_text(word, "#") && !has_text(word, ".#")) {
            number = text::parse_float(word.substr(0, word.find('#')));
            rest = {};
        }
        if (!number) check_bad_number(source, word, policy);

        numbers.values[numbers.count] = number.value_or(0);
        ++numbers.count;
    }

    if (numbers.count < least) source.fail(keyword, "this line has too few numbers");
    return numbers;
}

/// The transfer function of IEC 61966-2-1.
float srgb_to_linear(float encoded) {
    constexpr float kEndOfToe = 0.04045F; // the curve is a straight line up to here
    constexpr float kToeSlope = 12.92F;
    constexpr float kOffset = 0.055F;
    constexpr float kScale = 1.055F;
    constexpr float kGamma = 2.4F;
    if (encoded <= kEndOfToe) return encoded / kToeSlope;
    return std::pow((encoded + kOffset) / kScale, kGamma);
}

} // namespace

void read_position(const Source& source, std::string_view keyword, std::string_view rest,
                   Vertices& vertices) {
    const auto [values, count] =
        read_line_numbers(source, keyword, rest, /*least=*/3, NotFinite::refuse);
    if (count >= kNumbersWithColor) {

        const Vec3 color{values[3], values[4], values[5]};
        vertices.colors.resize(vertices.positions.size());
        vertices.colors.emplace_back(color);
        if (largest(color) > kLargestUnitChannel) vertices.full_color = kLargestByteChannel;
    }
    vertices.positions.push_back({values[0], values[1], values[2]});
}

void read_uv(const Source& source, std::string_view keyword, std::string_view rest,
             Vertices& vertices) {
    const auto values =
        read_line_numbers(source, keyword, rest, /*least=*/1, NotFinite::read_as_zero).values;
    // An OBJ's V runs up the image, and a model's runs down.
    vertices.uvs.push_back({values[0], 1 - values[1]});
}

void read_normal(const Source& source, std::string_view keyword, std::string_view rest,
                 Vertices& vertices) {
    const auto values =
        read_line_numbers(source, keyword, rest, /*least=*/3, NotFinite::read_as_zero).values;
    vertices.normals.push_back({values[0], values[1], values[2]});
}

Color color_of(const Vertices& vertices, std::uint32_t position) {
    const bool is_stated = position < vertices.colors.size() && vertices.colors[position];
    if (!is_stated) return to_color(1, 1, 1, 1);

    const auto [red, green, blue] = *vertices.colors[position] / vertices.full_color;
    return to_color(srgb_to_linear(red), srgb_to_linear(green), srgb_to_linear(blue), 1);
}

} // namespace levelcook::obj

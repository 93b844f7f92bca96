#include "cooker/reports/picture/lettering.hpp"

#include "cooker/reports/picture/visual_order.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/unicode.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <cassert>
#include <cmath>
#include <cstdint>
#include <vector>

namespace levelcook {

namespace embedded {
extern const std::string_view font_ttf;
} // namespace embedded

namespace picture {
namespace {

constexpr float kEmSamples = 12 * kPixel;
constexpr float kCapitalHeight = 0.73F * kEmSamples;
constexpr std::size_t kMostLettersOfAName = 36;

struct Font {
    stbtt_fontinfo info{};
    float scale = 0; ///< Samples for each of its units.

    Font() {
        const auto* bytes = reinterpret_cast<const unsigned char*>(embedded::font_ttf.data());
        [[maybe_unused]] const int is_read = stbtt_InitFont(&info, bytes, 0);
        assert(is_read != 0);
        scale = stbtt_ScaleForMappingEmToPixels(&info, kEmSamples);
    }

    [[nodiscard]] float advance_of(char32_t letter) const {
        int units = 0;
        stbtt_GetCodepointHMetrics(&info, static_cast<int>(letter), &units, nullptr);
        return static_cast<float>(units) * scale;
    }
};

const Font& the_font() {
    static const Font font;
    return font;
}

void paint_letter(Canvas& canvas, char32_t letter, float pen, float baseline, Rgb color) {
    const Font& font = the_font();
    const auto code = static_cast<int>(letter);
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    stbtt_GetCodepointBitmapBox(&font.info, code, font.scale, font.scale, &left, &top, &right,
                                &bottom);
    const int width = right - left;
    const int height = bottom - top;

    std::vector<std::uint8_t> cover(static_cast<std::size_t>(width) *
                                    static_cast<std::size_t>(height));
    stbtt_MakeCodepointBitmap(&font.info, cover.data(), width, height, width, font.scale,
                              font.scale, code);

    const int first_column = static_cast<int>(std::lround(pen)) + left;
    const int first_row = static_cast<int>(std::lround(baseline)) + top;
    const Area area{static_cast<float>(first_column), static_cast<float>(first_row),
                    static_cast<float>(first_column + width),
                    static_cast<float>(first_row + height)};
    canvas.for_each_in(area, [&](Sample& sample, int column, int row) {
        const int index = (row - first_row) * width + (column - first_column);
        sample.blend(color, static_cast<float>(cover[static_cast<std::size_t>(index)]) / UINT8_MAX);
    });
}

} // namespace

float width_of_words(std::string_view words) {
    float width = 0;
    for (const char32_t letter : in_visual_order(words))
        width += the_font().advance_of(letter);
    return width;
}

void write_words(Canvas& canvas, float left, float middle, std::string_view words, Rgb color) {
    float pen = left;
    for (const char32_t letter : in_visual_order(words)) {
        paint_letter(canvas, letter, pen, middle + kCapitalHeight / 2, color);
        pen += the_font().advance_of(letter);
    }
}

std::string shortened(std::string_view name) {
    std::u32string letters = letters_of(composed_form(levelpack::text::printable(name)));
    if (letters.size() > kMostLettersOfAName)
        letters.replace(kMostLettersOfAName / 2, letters.size() - kMostLettersOfAName + 1, U"…");

    std::string words;
    for (const char32_t letter : letters)
        append_letter(words, letter);
    return words;
}

} // namespace picture
} // namespace levelcook

#include "cooker/reports/findings.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Enough to show a pattern, without pushing the other codes off the screen.
constexpr std::size_t kShownOfOneCode = 8;

/// Wraps words in a terminal's escape codes, or leaves them plain.
class Palette {
public:
    explicit Palette(bool has_color) : has_color_(has_color) {}

    [[nodiscard]] std::string bold(std::string_view words) const { return paint(kBold, words); }
    [[nodiscard]] std::string frame(std::string_view words) const { return paint(kBlue, words); }

    [[nodiscard]] std::string alert(Severity severity, std::string_view words) const {
        switch (severity) {
        case Severity::error: return paint(kRed, words);
        case Severity::warning: return paint(kYellow, words);
        default: return paint(kCyan, words);
        }
    }

private:
    // The colours are bold too.
    static constexpr std::string_view kBold = "1";
    static constexpr std::string_view kRed = "1;31";
    static constexpr std::string_view kYellow = "1;33";
    static constexpr std::string_view kBlue = "1;34";
    static constexpr std::string_view kCyan = "1;36";

    [[nodiscard]] std::string paint(std::string_view style, std::string_view words) const {
        if (!has_color_) return std::string(words);
        return fmt::format("\x1b[{}m{}\x1b[0m", style, words);
    }

    bool has_color_;
};

/// A tab becomes spaces, so that the carets line up whatever the terminal's tab stops are.
std::string source_as_shown(std::string_view source) {
    std::string spaced;
    for (const char letter : source) {
        if (letter == '\t')
            spaced += "    ";
        else
            spaced += letter;
    }
    return text::printable(spaced);
}

std::size_t columns_of_source(std::string_view source) {
    return display_width(source_as_shown(source));
}

/// "error[json-syntax]".
std::string render_label(Code code, Severity severity, Palette palette) {
    return palette.alert(severity, fmt::format("{}[{}]", name_of(severity), info_of(code).name));
}

/// "level_model.glb, object 'COL_A' at (1, 2, 0)".
std::string render_place(const Location& where, std::string_view prefix) {
    std::string out = place_of(where, prefix);
    if (!where.node.empty()) out += ", object " + text::printable(quote(where.node));
    if (where.position) out += " at " + coordinates(*where.position);
    return out;
}

/// What goes under the excerpt.
std::string render_carets(const Location& where, Severity severity, Palette palette) {
    const std::string_view line = where.excerpt;
    const std::size_t start = std::min(static_cast<std::size_t>(where.caret_offset), line.size());
    const std::string_view before = line.substr(0, start);
    const std::string_view marked = line.substr(start, static_cast<std::size_t>(where.caret_size));

    const std::string indent(columns_of_source(before), ' ');
    const std::string carets(std::max<std::size_t>(columns_of_source(marked), 1), '^');
    return indent + palette.alert(severity, carets);
}

std::string render_one(const Diagnostic& diagnostic, std::string_view prefix, Palette palette) {
    const Location& where = diagnostic.where;
    const bool has_excerpt = !where.excerpt.empty();
    const std::string line_number = has_excerpt ? std::to_string(where.line) : " ";
    const std::string margin(line_number.size(), ' ');

    std::string out = render_label(diagnostic.code, diagnostic.severity, palette);
    out += palette.bold(": " + text::printable(diagnostic.message)) + "\n";

    if (!where.file.empty())
        out += margin + palette.frame("--> ") + render_place(where, prefix) + "\n";

    if (has_excerpt) {
        const std::string carets = render_carets(where, diagnostic.severity, palette);
        out += margin + palette.frame(" |") + "\n";
        out += palette.frame(line_number + " | ") + source_as_shown(where.excerpt) + "\n";
        out += margin + palette.frame(" | ") + carets + "\n";
    }

    if (!diagnostic.help.empty()) {
        const std::string help = text::printable(diagnostic.help);
        out += margin + palette.frame(" = ") + palette.bold("help: ") + help + "\n";
    }
    return out + "\n";
}

} // namespace

std::string render_text(const SourceFindings& findings, bool color, bool all) {
    struct Tally {
        std::size_t shown = 0;
        std::size_t hidden = 0;
    };
    std::map<std::pair<Code, Severity>, Tally> tallies;
    const Palette palette(color);
    std::string out;

    for (const Diagnostic& diagnostic : findings.diagnostics) {
        Tally& tally = tallies[{diagnostic.code, diagnostic.severity}];
        if (all || tally.shown < kShownOfOneCode) {
            out += render_one(diagnostic, findings.root_prefix, palette);
            ++tally.shown;
        } else {
            ++tally.hidden;
        }
        tally.hidden += diagnostic.omitted;
    }

    const std::string_view hint = all ? "" : "; --verbose shows them";
    for (const auto& [kind, tally] : tallies) {
        if (tally.hidden == 0) continue;
        const auto [code, severity] = kind;
        out += render_label(code, severity, palette);
        out += fmt::format(": {} more like those above{}\n\n", tally.hidden, hint);
    }
    return out;
}

} // namespace levelcook

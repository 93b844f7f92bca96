#include "cooker/reports/findings.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

using text::printable;

constexpr std::size_t kShownOfOneCode = 8;

struct Palette {
    bool on;

    [[nodiscard]] std::string paint(std::string_view style, std::string_view words) const {
        return on ? fmt::format("\x1b[{}m{}\x1b[0m", style, words) : std::string(words);
    }
    [[nodiscard]] std::string frame(std::string_view words) const { return paint("1;34", words); }
    [[nodiscard]] std::string alert(Severity severity, std::string_view words) const {
        return paint(severity == Severity::error     ? "1;31"
                     : severity == Severity::warning ? "1;33"
                                                     : "1;36",
                     words);
    }
};

std::string shown(std::string_view source) {
    std::string spaced;
    for (const char letter : source)
        spaced += letter == '\t' ? std::string_view("    ") : std::string_view(&letter, 1);
    return printable(spaced);
}

// Terminal columns, near enough: East Asian characters and emoji take two, and combining accents
// none.
std::size_t width_of(std::string_view words) {
    std::size_t width = 0;
    for (const char letter : words) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte & 0xC0) != 0x80 && byte != 0xCC)
            width += (byte >= 0xE3 && byte <= 0xED) || byte >= 0xF0 ? 2 : 1;
    }
    return width;
}

std::string render_one(const Diagnostic& d, std::string_view prefix, Palette palette) {
    const Location& where = d.where;
    const std::string number = where.excerpt.empty() ? " " : std::to_string(where.line);
    const std::string margin(number.size(), ' ');
    std::string out = palette.alert(d.severity, fmt::format("{}[{}]", name_of(d.severity),
                                                            info_of(d.code).name)) +
                      palette.paint("1", ": " + printable(d.message)) + "\n";
    if (!where.file.empty()) {
        out += margin + palette.frame("--> ") + place_of(where, prefix);
        if (!where.node.empty()) out += ", object " + printable(quote(where.node));
        if (where.position) out += " at " + coordinates(*where.position);
        out += '\n';
    }
    if (!where.excerpt.empty()) {
        const std::string_view line = where.excerpt;
        const std::size_t start =
            std::min(static_cast<std::size_t>(where.caret_offset), line.size());
        const std::size_t width =
            width_of(shown(line.substr(start, static_cast<std::size_t>(where.caret_size))));
        out += margin + palette.frame(" |") + "\n" + palette.frame(number + " | ") + shown(line) +
               "\n";
        out += margin + palette.frame(" | ") +
               std::string(width_of(shown(line.substr(0, start))), ' ') +
               palette.alert(d.severity, std::string(std::max<std::size_t>(width, 1), '^')) + "\n";
    }
    if (!d.help.empty())
        out +=
            margin + palette.frame(" = ") + palette.paint("1", "help: ") + printable(d.help) + "\n";
    return out + "\n";
}

} // namespace

std::string render_text(const SourceFindings& findings, bool color, bool all) {
    const Palette palette{color};
    std::map<std::pair<Code, Severity>, std::size_t> seen, hidden;
    std::string out;
    for (const Diagnostic& d : findings.diagnostics) {
        const std::pair kind(d.code, d.severity);
        const bool show = ++seen[kind] <= kShownOfOneCode || all;
        if (show) out += render_one(d, findings.root_prefix, palette);
        if (!show || d.omitted > 0) hidden[kind] += d.omitted + (show ? 0 : 1);
    }
    for (const auto& [kind, count] : hidden)
        out += palette.alert(kind.second, fmt::format("{}[{}]", name_of(kind.second),
                                                      info_of(kind.first).name)) +
               fmt::format(": {} more like those above{}\n\n", count,
                           all ? "" : "; --verbose shows them");
    return out;
}

} // namespace levelcook

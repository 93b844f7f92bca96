#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/json_syntax_errors.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// What a pack can store.
constexpr std::size_t kMaxNesting = format::kMaxValueDepth;
// Children are kept in blocks, sized by a guess from the text, so that few allocations are made.
constexpr std::size_t kUsualBytesPerValue = 16;
constexpr std::size_t kMostValuesInABlock = std::size_t{1} << 16;

template <class T> bool parse_all(std::string_view digits, T& value) {
    const char* first = digits.data();
    const char* last = first + digits.size();
    const auto [end, error] = std::from_chars(first, last, value);
    return error == std::errc() && end == last;
}

bool has_negative_exponent(std::string_view digits) {
    return digits.find("e-") != std::string_view::npos ||
           digits.find("E-") != std::string_view::npos;
}

bool lies_between_tokens(char letter) {
    return letter == ',' || letter == ':' || static_cast<unsigned char>(letter) <= ' ';
}

} // namespace

/// RapidJSON copies its own string stream while it reads a token, which hides the position from a
/// handler.
struct JsonStream {
    using Ch = char;
    const char* start;
    const char* at;

    [[nodiscard]] Ch Peek() const { return *at; }
    Ch Take() { return *at++; }
    [[nodiscard]] std::size_t Tell() const { return static_cast<std::size_t>(at - start); }
    static Ch* PutBegin() { return nullptr; }
    static void Put(Ch /*unused*/) {}
    static std::size_t PutEnd(Ch* /*unused*/) { return 0; }
};

/// RapidJSON's handler. Each of its calls returns false to stop the parse.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
public:
    JsonBuilder(JsonDocument& document, const JsonRules& rules)
        : document_(document), rules_(rules), text_(document.file().text()),
          stream_{text_.c_str(), text_.c_str()} {}

    bool run(Diagnostics& out) {
        // Numbers are converted here, since RapidJSON's own conversion is either inexact or slow.
        constexpr unsigned kFlags =
            rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
        const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream_, *this);

        const bool stopped_at_a_zero_byte = stream_.Tell() != text_.size();
        if (!refusal_ && (result.IsError() || stopped_at_a_zero_byte)) {
            const std::size_t offset = result.IsError() ? result.Offset() : stream_.Tell();
            const SyntaxError why =
                explain_syntax_error(text_, offset, next_token(), result.Code());
            refuse(rules_.on_syntax, why.offset, why.message, why.help);
        }
        if (refusal_) {
            out.add(*refusal_);
            return false;
        }

        assert(pending_.size() == 1 && starts_.empty());
        document_.root_ = pending_.back();
        if (rules_.on_duplicate) report_repeats(*rules_.on_duplicate, out);
        return true;
    }

    bool Null() { return scalar(Json::Kind::null, 0); }
    bool Bool(bool value) { return scalar(Json::Kind::boolean, value ? 1 : 0); }

    bool RawNumber(const char* /*copy*/, rapidjson::SizeType /*size*/, bool /*owned*/) {
        const std::string_view digits = token();
        if (std::int64_t whole = 0; parse_all(digits, whole))
            return scalar(Json::Kind::integer, static_cast<std::uint64_t>(whole));
        if (std::uint64_t big = 0; parse_all(digits, big))
            return scalar(Json::Kind::big_unsigned, big);

        const std::optional<double> real = text::parse_double(digits);
        if (!real && !has_negative_exponent(digits))
            return refuse(rules_.on_syntax, next_token(), "this number is too large",
                          "write a smaller one");
        const double too_small = 0;
        return scalar(Json::Kind::real, std::bit_cast<std::uint64_t>(real.value_or(too_small)));
    }

    bool String(const char* content, rapidjson::SizeType size, bool /*owned*/) {
        const char* kept = keep({content, size});
        if (kept == nullptr || !scalar(Json::Kind::string, 0)) return false;
        pending_.back().content_.text = kept;
        pending_.back().size_ = size;
        return true;
    }

    bool Key(const char* content, rapidjson::SizeType size, bool /*owned*/) {
        next_.key_ = keep({content, size});
        next_.key_size_ = size;
        next_.key_offset_ = static_cast<std::uint32_t>(next_token());
        consumed_ = stream_.Tell();
        return next_.key_ != nullptr;
    }

    bool StartObject() { return open(Json::Kind::object); }
    bool StartArray() { return open(Json::Kind::array); }
    bool EndObject(rapidjson::SizeType /*count*/) {
        drop_repeated_keys();
        return close();
    }
    bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

private:
    struct Repeat {
        std::size_t dropped_offset;
        Json kept;
    };

    /// Where the token in hand starts.
    [[nodiscard]] std::size_t next_token() const {
        std::size_t at = consumed_;
        while (at < text_.size() && lies_between_tokens(text_[at]))
            ++at;
        return at;
    }

    /// The scalar or key in hand, as written.
    [[nodiscard]] std::string_view token() const {
        const std::size_t start = next_token();
        return std::string_view(text_).substr(start, stream_.Tell() - start);
    }

    bool refuse(Code code, std::size_t offset, const std::string& message, std::string help) {
        refusal_ = {.code = code,
                    .where = document_.file().at(offset),
                    .message = std::string(rules_.message_prefix) + message,
                    .help = std::move(help)};
        return false;
    }

    /// A copy of the string in hand that lives as long as the document; null after a refusal.
    const char* keep(std::string_view content) {
        const std::string_view quoted = token();
        const bool has_no_escapes = quoted.size() == content.size() + 2;
        if (has_no_escapes) return &quoted[1];

        if (!text::is_utf8(content) && text::is_utf8(quoted)) {
            refuse(rules_.on_syntax, next_token(), "this text has half of a \\u surrogate pair",
                   "write the character itself");
            return nullptr;
        }
        document_.unescaped_.push_back(std::make_unique<std::string>(content));
        return document_.unescaped_.back()->data();
    }

    bool push(Json::Kind kind) {
        next_.kind_ = kind;
        next_.offset_ = static_cast<std::uint32_t>(next_token());
        pending_.push_back(next_);
        next_ = {};

        ++document_.value_count_;
        if (document_.value_count_ <= rules_.most_values) return true;
        return refuse(rules_.on_limit, next_token(),
                      "the file has more than the limit of " +
                          count_of(rules_.most_values, "JSON value"),
                      "split it");
    }

    bool scalar(Json::Kind kind, std::uint64_t bits) {
        next_.content_.bits = bits;
        if (!push(kind)) return false;
        consumed_ = stream_.Tell();
        pending_.back().source_size_ =
            static_cast<std::uint32_t>(consumed_) - pending_.back().offset_;
        return true;
    }

    bool open(Json::Kind kind) {
        if (starts_.size() == kMaxNesting) {
            return refuse(
                rules_.on_limit, next_token(),
                fmt::format("the file nests deeper than the limit of {} levels", kMaxNesting),
                "flatten it");
        }
        if (!push(kind)) return false;
        consumed_ = pending_.back().offset_ + 1;
        starts_.push_back(pending_.size());
        return true;
    }

    std::vector<Json>& block_with_room_for(std::size_t count) {
        auto& blocks = document_.blocks_;
        if (blocks.empty() || blocks.back().capacity() - blocks.back().size() < count) {
            const std::size_t usual =
                std::min(text_.size() / kUsualBytesPerValue, kMostValuesInABlock);
            blocks.emplace_back().reserve(std::max(count, usual));
        }
        return blocks.back();
    }

    bool close() {
        assert(!starts_.empty());
        const std::size_t start = starts_.back();
        const std::span<const Json> children = std::span(pending_).subspan(start);
        std::vector<Json>& block = block_with_room_for(children.size());

        Json& container = pending_[start - 1];
        container.content_.children = block.data() + block.size();
        container.size_ = static_cast<std::uint32_t>(children.size());
        block.insert(block.end(), children.begin(), children.end());

        pending_.resize(start);
        starts_.pop_back();
        consumed_ = next_token() + 1;
        return true;
    }

    void drop_repeated_keys() {
        const std::span<Json> members = std::span(pending_).subspan(starts_.back());
        // By size first, which tells most keys apart without reading them.
        const auto rank = [&](std::size_t i) {
            return std::tuple(members[i].key_size_, members[i].key(), i);
        };
        order_.resize(members.size());
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, {}, rank);

        for (std::size_t i = 1; i < order_.size(); ++i) {
            Json& earlier = members[order_[i - 1]];
            const Json& later = members[order_[i]];
            if (earlier.key() != later.key()) continue;
            if (rules_.on_duplicate) repeats_.push_back({earlier.key_offset_, later});
            earlier.kind_ = Json::Kind::absent;
        }
        const auto dropped = std::ranges::remove(members, Json::Kind::absent, &Json::kind);
        pending_.resize(pending_.size() - dropped.size());
    }

    void report_repeats(Code code, Diagnostics& out) const {
        for (const Repeat& repeat : repeats_) {
            const int line = document_.file().at(repeat.dropped_offset).line;
            out.add(code, document_.at_key(repeat.kept),
                    fmt::format("the key {} appears twice, so the value on line {} would be lost",
                                quote(repeat.kept.key()), line),
                    "merge the two, or rename one");
        }
    }

    JsonDocument& document_;
    const JsonRules& rules_;
    const std::string& text_;
    JsonStream stream_;
    std::size_t consumed_ = 0;  ///< The end of the last token.
    Json next_;                 ///< Holds a key until its value comes.
    std::vector<Json> pending_; ///< The open containers, each followed by its children so far.
    std::vector<std::size_t> starts_; ///< Where each open container's children start in `pending_`.
    std::vector<std::size_t> order_;  ///< Kept only to save an allocation for each object.
    std::vector<Repeat> repeats_;
    std::optional<Diagnostic> refusal_;
};

std::unique_ptr<JsonDocument> JsonDocument::parse(TextFile file, Diagnostics& out,
                                                  const JsonRules& rules) {
    auto document = std::make_unique<JsonDocument>(std::move(file));
    if (!JsonBuilder(*document, rules).run(out)) return nullptr;
    return document;
}

} // namespace levelcook

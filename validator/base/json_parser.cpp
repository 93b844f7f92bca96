#include "validator/base/json.hpp"
#include "validator/base/json_syntax_errors.hpp"

#include <rapidjson/reader.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::size_t kMaxNesting = 256;

template <class T> bool parse_all(std::string_view digits, T& value) {
    const char* first = digits.data();
    const auto [end, error] = std::from_chars(first, first + digits.size(), value);
    return error == std::errc() && end == first + digits.size();
}

} // namespace

// RapidJSON's own string stream is copied while a token is read, which hides the position from a
// handler.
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

/// RapidJSON's handler.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
public:
    JsonBuilder(JsonDocument& document, const JsonRules& rules)
        : document_(document), rules_(rules), text_(document.file().text()),
          stream_{text_.c_str(), text_.c_str()} {}

    bool run(Diagnostics& out) {
        // Numbers are converted here, since RapidJSON's own conversion is either inexact or slow.
        const auto result = rapidjson::Reader().Parse < rapidjson::kParseIterativeFlag |
                            rapidjson::kParseNumbersAsStringsFlag > (stream_, *this);
        if (!refusal_ && (result.IsError() || stream_.Tell() != text_.size())) {
            const std::size_t offset = result.IsError() ? result.Offset() : stream_.Tell();
            const SyntaxError why =
                explain_syntax_error(text_, offset, next_token(), result.Code());
            refuse(rules_.on_syntax, why.offset, why.message, why.help);
        }
        if (refusal_) {
            out.add(*refusal_);
            return false;
        }
        document_.root_ = pending_.back();
        for (const auto& [dropped, kept] : duplicates_)
            out.add(rules_.on_duplicate.value_or(Code::duplicate_key), document_.at_key(kept),
                    fmt::format("the key {} appears twice, so the value on line {} would be lost",
                                quote(kept.key()), document_.file().at(dropped).line),
                    "merge the two, or rename one");
        return true;
    }

    bool Null() { return scalar(Json::Kind::null, 0); }
    bool Bool(bool value) { return scalar(Json::Kind::boolean, value ? 1 : 0); }

    bool RawNumber(const char* /*copy*/, rapidjson::SizeType /*size*/, bool /*owned*/) {
        const std::size_t start = next_token();
        const std::string_view digits =
            std::string_view(text_).substr(start, stream_.Tell() - start);
        if (std::int64_t whole = 0; parse_all(digits, whole))
            return scalar(Json::Kind::integer, static_cast<std::uint64_t>(whole));
        if (std::uint64_t big = 0; parse_all(digits, big))
            return scalar(Json::Kind::big_unsigned, big);
        double real = 0;
        const bool tiny = digits.find("e-") != std::string_view::npos ||
                          digits.find("E-") != std::string_view::npos;
        if (!parse_all(digits, real) && !tiny)
            return refuse(rules_.on_syntax, start, "this number is too large",
                          "write a smaller one");
        return scalar(Json::Kind::real, std::bit_cast<std::uint64_t>(real));
    }

    bool String(const char* content, rapidjson::SizeType size, bool /*owned*/) {
        const char* kept = keep(content, size);
        if (kept == nullptr || !scalar(Json::Kind::string, 0)) return false;
        pending_.back().content_.text = kept;
        pending_.back().size_ = size;
        return true;
    }

    bool Key(const char* content, rapidjson::SizeType size, bool /*owned*/) {
        next_.key_ = keep(content, size);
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
    [[nodiscard]] std::size_t next_token() const {
        std::size_t at = consumed_;
        while (at < text_.size() && (text_[at] == ',' || text_[at] == ':' ||
                                     static_cast<unsigned char>(text_[at]) <= ' '))
            ++at;
        return at;
    }

    bool refuse(Code code, std::size_t offset, const std::string& message, std::string help) {
        refusal_ = {code, document_.file().at(offset), std::string(rules_.message_prefix) + message,
                    std::move(help)};
        return false;
    }

    // Text without escapes is used where it lies.
    const char* keep(const char* content, std::size_t size) {
        const std::size_t start = next_token();
        const std::string_view written =
            std::string_view(text_).substr(start, stream_.Tell() - start);
        if (written.size() == size + 2) return &written[1];
        if (!text::is_utf8({content, size}) && text::is_utf8(written)) {
            refuse(rules_.on_syntax, start, "this text has half of a \\u surrogate pair",
                   "write the character itself");
            return nullptr;
        }
        return document_.unescaped_.emplace_back(std::make_unique<std::string>(content, size))
            ->data();
    }

    bool push(Json::Kind kind) {
        next_.kind_ = kind;
        next_.offset_ = static_cast<std::uint32_t>(next_token());
        pending_.push_back(std::exchange(next_, {}));
        return ++document_.value_count_ <= rules_.most_values ||
               refuse(rules_.on_limit, next_token(),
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
        if (starts_.size() == kMaxNesting)
            return refuse(rules_.on_limit, next_token(),
                          "the file nests deeper than the limit of 256 levels", "flatten it");
        if (!push(kind)) return false;
        consumed_ = pending_.back().offset_ + 1;
        starts_.push_back(pending_.size());
        return true;
    }

    bool close() {
        constexpr std::size_t kLargestBlock = 1 << 16;
        const auto first = pending_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
        const std::size_t count = pending_.size() - starts_.back();
        auto& blocks = document_.blocks_;
        if (blocks.empty() || blocks.back().capacity() - blocks.back().size() < count)
            blocks.emplace_back().reserve(
                std::max(count, std::min(text_.size() / 16, kLargestBlock)));
        (first - 1)->content_.children = blocks.back().data() + blocks.back().size();
        (first - 1)->size_ = static_cast<std::uint32_t>(count);
        blocks.back().insert(blocks.back().end(), first, pending_.end());
        pending_.erase(first, pending_.end());
        starts_.pop_back();
        consumed_ = next_token() + 1;
        return true;
    }

    void drop_repeated_keys() {
        const std::span<Json> members = std::span(pending_).subspan(starts_.back());
        order_.resize(members.size());
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, {}, [&](std::size_t i) {
            return std::tuple(members[i].key_size_, members[i].key(), i);
        });
        for (std::size_t i = 1; i < order_.size(); ++i) {
            Json& earlier = members[order_[i - 1]];
            if (earlier.key() != members[order_[i]].key()) continue;
            if (rules_.on_duplicate)
                duplicates_.emplace_back(earlier.key_offset_, members[order_[i]]);
            earlier.kind_ = Json::Kind::absent;
        }
        pending_.resize(pending_.size() -
                        std::ranges::remove(members, Json::Kind::absent, &Json::kind).size());
    }

    JsonDocument& document_;
    const JsonRules& rules_;
    const std::string& text_;
    JsonStream stream_;
    std::size_t consumed_ = 0; // the end of the last token
    Json next_;
    std::vector<Json> pending_; // the open containers, each followed by its children so far
    std::vector<std::size_t> starts_, order_;
    std::vector<std::pair<std::size_t, Json>> duplicates_;
    std::optional<Diagnostic> refusal_;
};

std::unique_ptr<JsonDocument> JsonDocument::parse(TextFile file, Diagnostics& out,
                                                  const JsonRules& rules) {
    auto document = std::make_unique<JsonDocument>(std::move(file));
    return JsonBuilder(*document, rules).run(out) ? std::move(document) : nullptr;
}

} // namespace levelcook

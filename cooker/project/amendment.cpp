#include "cooker/project/amendment.hpp"

#include "cooker/project/json_insertion.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/json.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace levelcook {
namespace {

/// Of `with_entries`: a section, and an entry of it.
constexpr std::size_t kStepsToAnEntry = 2;

const Json& step_into(const Json& parent, const std::string& step) {
    const auto index = static_cast<std::size_t>(levelpack::text::parse_int(step).value_or(-1));
    return index < parent.items().size() ? parent.items()[index] : parent[step];
}

class Amender {
public:
    Amender(const JsonDocument& document, const Amendment& amendment, Diagnostics& out)
        : document_(document), amendment_(amendment), out_(out),
          steps_(steps_of_pointer(amendment.pointer)), parent_(&document.root()), target_(parent_) {
        for (const std::string& step : steps_) {
            parent_ = target_;
            target_ = &step_into(*parent_, step);
        }
    }

    std::optional<std::string> run() {
        if (steps_.empty() || !document_.root().is_object()) return refuse("names no key");
        return amendment_.kind == Amendment::Kind::rename ? rename() : set();
    }

private:
    std::nullopt_t refuse(std::string_view problem) {
        out_.add(Code::invalid_value, document_.file().whole(),
                 fmt::format("{} {}, so nothing was changed", quote(amendment_.pointer), problem),
                 "write a JSON pointer, like /zones/pit; or edit the file yourself");
        return std::nullopt;
    }

    std::optional<std::string> rename() {
        if (!*target_ || !parent_->is_object()) return refuse("is no key of the file");
        if ((*parent_)[amendment_.to]) return refuse("already has a neighbour of that name");
        return with_key_renamed(document_, *target_, amendment_.to);
    }

    std::optional<std::string> set() {
        if (target_->is_object() || target_->is_array())
            return refuse("has contents that would be lost");
        if (*target_) return with_value_replaced(document_, *target_, amendment_.to);

        const bool has_room = !*parent_ || parent_->is_object();
        if (steps_.size() != kStepsToAnEntry || !has_room)
            return refuse("is neither a value nor a new entry of a section");
        const std::string member = json_string(steps_.back()) + ": " + amendment_.to;
        return with_entries(document_, {{steps_.front(), member}});
    }

    const JsonDocument& document_;
    const Amendment& amendment_;
    Diagnostics& out_;
    std::vector<std::string> steps_;
    const Json* parent_;
    const Json* target_;
};

} // namespace

std::optional<std::string> amended(const std::string& name, const std::string& bytes,
                                   const Amendment& amendment, Diagnostics& out) {
    const bool sets = amendment.kind == Amendment::Kind::set;
    if (sets && !JsonDocument::parse(TextFile("--set", amendment.to), out)) return std::nullopt;

    const auto document = JsonDocument::parse(TextFile::decode(name, bytes, out), out);
    if (!document || out.has_errors()) return std::nullopt;

    const std::optional<std::string> text = Amender(*document, amendment, out).run();
    if (!text) return std::nullopt;
    return TextFile::encode_like(bytes, *text);
}

} // namespace levelcook

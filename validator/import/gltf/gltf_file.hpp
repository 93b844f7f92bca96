#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/import/import_context.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace levelcook::gltf {

/// The JSON of a .gltf or a .glb, with checked ways to read it. Every index and range is checked
/// where it is used, and a bad one throws `ModelRefusal`.
class File {
public:
    File(ImportContext& importing, std::string bytes);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    ImportContext& context;

    [[nodiscard]] const Json& root() const { return document_->root(); }
    /// The data that a .glb holds beside its JSON. Valid while this lives.
    [[nodiscard]] std::optional<std::string_view> binary_chunk() const { return binary_chunk_; }

    [[nodiscard]] Location at(const Json& value) const;
    /// The value as a message would show it.
    [[nodiscard]] std::string describe(const Json& value) const;
    /// Refuses the model, for a problem at `where`.
    [[noreturn]] void fail(const Json& where, std::string_view problem) const;

    /// The entry of a top-level list that `index` names.
    [[nodiscard]] const Json& entry(std::string_view list, const Json& index) const;
    /// `index` as a number, once it is known to name an entry of that top-level list.
    [[nodiscard]] std::size_t index_in(std::string_view list, const Json& index) const;
    /// A count or offset. Without a fallback, it is required.
    [[nodiscard]] std::uint64_t size(const Json& owner, std::string_view key,
                                     std::optional<std::uint64_t> fallback = std::nullopt) const;

    /// A list of exactly `Count` numbers, or `fallback` when it is absent.
    template <std::size_t Count>
    [[nodiscard]] std::array<double, Count> numbers(const Json& list,
                                                    std::array<double, Count> fallback) const {
        if (list) copy_numbers(list, fallback);
        return fallback;
    }

private:
    void parse(std::string json);
    void copy_numbers(const Json& list, std::span<double> into) const;

    bool is_binary_;
    std::string glb_bytes_;
    std::optional<std::string_view> binary_chunk_;
    std::unique_ptr<JsonDocument> document_;
};

} // namespace levelcook::gltf

#include "validator/import/blend/blender_talk.hpp"

#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/disk.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/blend/blender_program.hpp"
#include "validator/import/converter.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace embedded {
/// The files of the exporting package, each with its name.
extern const std::span<const std::pair<std::string_view, std::string_view>> blender_export;
extern const std::string_view blender_launcher;
} // namespace embedded

namespace {

constexpr int kProtocolVersion = 1;
constexpr std::string_view kReplyMarker = "\nlevelcook-reply ";

struct BlenderReply {
    std::unique_ptr<JsonDocument> header;
    std::string glb;
};

/// Nothing when there is none among what Blender printed, or it is cut short.
std::optional<BlenderReply> find_reply(std::string printed) {
    const std::size_t marker = printed.find(kReplyMarker);
    if (marker == std::string::npos) return std::nullopt;
    const std::size_t start = marker + kReplyMarker.size();
    const std::size_t end = printed.find('\n', start);
    if (end == std::string::npos) return std::nullopt;

    Diagnostics unheard;
    auto header = JsonDocument::parse(TextFile("", printed.substr(start, end - start)), unheard);
    if (!header || header->root()["version"].integer() != kProtocolVersion) return std::nullopt;

    const auto size = static_cast<std::size_t>(header->root()["size"].integer());
    printed.erase(0, end + 1);
    if (printed.size() < size) return std::nullopt;
    printed.resize(size);
    return BlenderReply{std::move(header), std::move(printed)};
}

BlendExport export_of(BlenderReply reply) {
    const auto checksum_of = [](const Json& file) {
        return static_cast<std::uint32_t>(file["crc32"].integer());
    };
    const Json& header = reply.header->root();
    BlendExport exported{.file = platform::from_utf8(header["file"].string()),
                         .crc32 = checksum_of(header),
                         .glb = std::move(reply.glb)};
    for (const Json& file : header["files"].items()) {
        UsedFile used{.reference = std::string(file["reference"].string()),
                      .kind = std::string(file["kind"].string()),
                      .is_needed = file["is_needed"].flag(),
                      .opened = platform::from_utf8(file["opened"].string())};
        if (file["crc32"]) used.crc32 = checksum_of(file);
        exported.files.push_back(std::move(used));
    }
    return exported;
}

template <class Pairs> std::string as_json_object(const Pairs& texts_by_key) {
    std::string json = "{";
    for (const auto& [key, content] : texts_by_key) {
        if (json.size() > 1) json += ',';
        text::append_json_string(json, key);
        json += ':';
        text::append_json_string(json, content);
    }
    return json + '}';
}

std::string order_for(const fs::path& file, const Relinks& relinks) {
    std::string name;
    text::append_json_string(name, platform::to_utf8(file));
    return fmt::format("{}\n{{\"file\":{},\"relink\":{}}}\n",
                       as_json_object(embedded::blender_export), name, as_json_object(relinks));
}

std::vector<std::string> command_for(const fs::path& blender) {
    std::vector<std::string> command{platform::to_utf8(blender), "--background",
                                     "--factory-startup", "--disable-autoexec"};
    // A distribution's Blender has no Python of its own, and would take a virtual environment's.
    if (platform::real_path(blender) == "/usr/bin/blender")
        command.insert(command.end(), {"--env-system-python", "/usr"});
    command.insert(command.end(), {"--python-expr", std::string(embedded::blender_launcher)});
    return command;
}

[[noreturn]] void refuse_this_blender(const ImportContext& context, std::string_view why,
                                      std::string help) {
    throw ModelRefusal(
        Code::model_needs_blender, context.whole(),
        fmt::format("{} can only be read through Blender, and {}", context.quoted_name(), why),
        std::move(help));
}

[[noreturn]] void refuse_without_blender(const ImportContext& context) {
    const std::string chosen = chosen_blender();
    if (!chosen.empty()) {
        refuse_this_blender(context,
                            "LEVELCOOK_BLENDER is " + quote(chosen) + ", which is no program",
                            "set it to the path of Blender's program, or unset it");
    }
    refuse_this_blender(context, "none is installed",
                        "install Blender, or set LEVELCOOK_BLENDER to the path of its program; or "
                        "export the level as level_model.glb");
}

/// " (a file from Blender 4.3)". A file that is not compressed starts like "BLENDER-v403".
std::string origin_of(std::string_view bytes) {
    constexpr std::size_t kVersionOffset = 9;
    constexpr std::size_t kVersionDigits = 3;
    constexpr int kMinorsInAMajor = 100;
    if (!bytes.starts_with("BLENDER-v") || bytes.size() < kVersionOffset + kVersionDigits)
        return "";
    const int version = text::parse_int(bytes.substr(kVersionOffset, kVersionDigits)).value_or(0);
    return fmt::format(" (a file from Blender {}.{})", version / kMinorsInAMajor,
                       version % kMinorsInAMajor);
}

[[noreturn]] void refuse_after_silence(const ImportContext& context, const ConverterResult& result,
                                       const std::string& blender, std::string_view bytes) {
    if (!result.started || result.exit_status == 0) {
        refuse_this_blender(context, quote(blender) + " does not answer as Blender does",
                            "set LEVELCOOK_BLENDER to the path of Blender's own program");
    }
    const std::string when =
        fmt::format(" while it read {}{}", context.quoted_name(), origin_of(bytes));
    if (result.was_killed) {
        throw ModelRefusal(Code::system_failure, context.whole(),
                           "Blender was stopped, or ran out of memory," + when,
                           "cook again, with fewer sources at once (-j)");
    }
    throw ModelRefusal(
        Code::model_needs_blender, context.whole(), "Blender ended abruptly" + when,
        fmt::format("see that {} opens the file. If the file is from a newer Blender, "
                    "set LEVELCOOK_BLENDER to one as new",
                    quote(blender)));
}

void refuse_if_at_fault(const ImportContext& context, const Json& header) {
    const std::string_view fault = header["fault"].string();
    const std::string_view detail = header["detail"].string();
    const std::string_view version = header["blender"].string();
    if (fault.empty()) return;

    if (fault == "unreadable") {
        context.refuse(context.whole(), fmt::format("Blender {} says: {}", version, detail),
                       "if it is from a newer Blender, set LEVELCOOK_BLENDER to one as new; else "
                       "restore it, or use the backup that ends in .blend1");
    }
    if (fault == "newer") {
        refuse_this_blender(context, fmt::format("this one, {}, is too old: {}", version, detail),
                            "install one as new, and set LEVELCOOK_BLENDER to its path");
    }
    if (fault == "unfit") {
        refuse_this_blender(context,
                            fmt::format("this one, {}, cannot export: {}", version, detail),
                            "use Blender 4.2 or later, or 3.4; a distribution's needs its numpy");
    }
    throw ModelRefusal(
        Code::cook_crashed, context.whole(),
        fmt::format("Blender {} failed to export {}: {}", version, context.quoted_name(), detail),
        "that is a fault in levelcook or in Blender; please report it. Until then, export a .glb");
}

} // namespace

BlendExport export_in_blender(const ImportContext& context, const fs::path& file,
                              std::string_view bytes, const Relinks& relinks) {
    const std::optional<fs::path>& blender = installed_blender();
    if (!blender) refuse_without_blender(context);

    ConverterResult result = context.run_converter(command_for(*blender), order_for(file, relinks));
    std::optional<BlenderReply> reply = find_reply(std::exchange(result.output, {}));
    if (!reply) refuse_after_silence(context, result, platform::to_utf8(*blender), bytes);
    refuse_if_at_fault(context, reply->header->root());
    return export_of(*std::move(reply));
}

std::optional<BlendExport> export_handed_over() {
    const char* file = std::getenv("LEVELCOOK_BLENDER_REPLY");
    if (file == nullptr) return std::nullopt;

    std::optional<BlenderReply> reply =
        find_reply(read_whole_file(platform::from_utf8(file)).value_or(""));
    if (!reply || reply->header->root()["fault"]) return std::nullopt;
    return export_of(*std::move(reply));
}

} // namespace levelcook

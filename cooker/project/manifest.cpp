#include "cooker/project/manifest.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/text_file.hpp"

#include <utility>

namespace levelcook {
namespace {

constexpr int kManifestVersion = 1;

} // namespace

std::optional<Manifest> read_manifest(const std::filesystem::path& file) {
    Diagnostics ignored;
    TextFile text = TextFile::decode("", read_whole_file(file).value_or(""), ignored);
    const auto json = JsonDocument::parse(std::move(text), ignored);
    if (!json) return Manifest();
    const Json& packs = json->root()["packs"];
    if (!packs.is_array()) return std::nullopt;

    Manifest manifest;
    for (const Json& entry : packs.items()) {
        manifest[std::string(entry["pack"].string())] = {
            .source = std::string(entry["source"].string()),
            .hash = std::string(entry["xxh128"].string()),
            .size = static_cast<std::uint64_t>(entry["size"].integer())};
    }
    return manifest;
}

std::string manifest_as_json(const Manifest& manifest) {
    JsonWriter json;
    {
        const auto document = json.object();
        json.member("version", kManifestVersion);
        const auto packs = json.array("packs");
        for (const auto& [pack, entry] : manifest) {
            const auto item = json.object();
            json.member("source", entry.source);
            json.member("pack", pack);
            json.member("size", entry.size);
            json.member("xxh128", entry.hash);
        }
    }
    return json.text();
}

} // namespace levelcook

#include "cooker/project/manifest.hpp"

#include "cooker/project/places.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr int kManifestVersion = 1;

bool has_only(const Json& object, const std::vector<std::string>& keys) {
    return object.is_object() && std::ranges::is_permutation(object.keys(), keys);
}

bool is_manifest_entry(const Json& entry) {
    const bool has_texts =
        entry["source"].is_string() && entry["pack"].is_string() && entry["xxh128"].is_string();
    std::vector<std::string> keys{"source", "pack", "size", "xxh128"};
    if (entry["shared"].is_array()) keys.emplace_back("shared");
    return has_only(entry, keys) && has_texts && entry["size"].is_whole() &&
           std::ranges::all_of(entry["shared"].items(), &Json::is_string);
}

bool is_manifest(const Json& root) {
    const Json& packs = root["packs"];
    return has_only(root, {"version", "packs"}) && root["version"].integer() == kManifestVersion &&
           packs.is_array() && std::ranges::all_of(packs.items(), is_manifest_entry);
}

} // namespace

Result<Manifest> read_manifest(const std::filesystem::path& file) {
    if (!platform::is_present(file)) return Manifest();

    std::optional<std::string> bytes = read_whole_file(file);
    if (!bytes) return Error(ErrorCode::io, "cannot be read: " + why_unreadable(errno));

    Diagnostics findings;
    TextFile text = TextFile::decode("", *std::move(bytes), findings);
    const auto json = JsonDocument::parse(std::move(text), findings);
    if (!json || findings.has_errors())
        return Error(ErrorCode::invalid, "is damaged, or is not levelcook's manifest");
    if (!is_manifest(json->root())) return Error(ErrorCode::invalid, "is not levelcook's manifest");
    const Json& packs = json->root()["packs"];

    Manifest manifest;
    for (const Json& entry : packs.items()) {
        ManifestEntry& listed = manifest[std::string(entry["pack"].string())];
        listed = {.source = std::string(entry["source"].string()),
                  .hash = std::string(entry["xxh128"].string()),
                  .size = static_cast<std::uint64_t>(entry["size"].integer())};
        for (const Json& name : entry["shared"].items())
            listed.shared.emplace_back(name.string());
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
            if (entry.shared.empty()) continue;

            const auto shared = json.array("shared");
            for (const std::string& file : entry.shared)
                json.value(file);
        }
    }
    return json.text();
}

} // namespace levelcook

#pragma once

// Files for tests: the fixtures, and a folder to write in.

#include <filesystem>
#include <fstream>
#include <ios>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>

namespace support {

inline std::filesystem::path fixture(const char* path) {
    return std::filesystem::path(LEVELCOOK_FIXTURES) / path;
}
inline std::filesystem::path level_pack() { return fixture("packs/format1/courtyard.lpak"); }
/// The fort's gatehouse, cooked with `--no-render`. It has every section that release 1 lacks.
inline std::filesystem::path marked_pack() { return fixture("packs/marked/gatehouse.lpak"); }
/// The same level with its looks, its props' own objects and a navigation mesh.
inline std::filesystem::path furnished_pack() { return fixture("packs/furnished/gatehouse.lpak"); }
inline std::filesystem::path scene_pack() { return fixture("packs/format1/pier.lpak"); }

/// A folder that is removed when the test ends.
struct Scratch {
    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 ("levelcook-test-" + std::to_string(std::random_device()()));

    Scratch() { std::filesystem::create_directories(path); }
    Scratch(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path operator/(const std::filesystem::path& name) const { return path / name; }
};

inline std::string read_file(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

inline void write_file(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

} // namespace support

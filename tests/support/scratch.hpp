#pragma once

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <fstream>
#include <random>
#include <sstream>

namespace support {

using namespace levelpack;
namespace fs = std::filesystem;

inline fs::path fixture(const char* path) { return fs::path(LEVELCOOK_FIXTURES) / path; }
inline fs::path level_pack() { return fixture("packs/format1/courtyard.lpak"); }
inline fs::path scene_pack() { return fixture("packs/format1/pier.lpak"); }

/// A folder that is removed when the test ends.
struct Scratch {
    fs::path path =
        fs::temp_directory_path() / ("levelcook-test-" + std::to_string(std::random_device()()));

    Scratch() { fs::create_directories(path); }
    Scratch(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
    fs::path operator/(const fs::path& name) const { return path / name; }
};

inline std::string read_file(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

inline void write_file(const fs::path& file, std::string_view bytes) {
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

inline Result<Pack> open_bytes(const std::string& bytes) {
    return Pack::open(std::as_bytes(std::span(bytes)));
}
inline bool near(Vec3 a, Vec3 b, float tolerance = 1e-4F) { return length(a - b) <= tolerance; }

/// The same numbers with every standard library, unlike its distributions.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}
    int below(int count) { return static_cast<int>(engine_() % static_cast<unsigned>(count)); }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1 << 24)) / (1 << 24);
    }
    Vec3 point(float reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

private:
    std::mt19937 engine_;
};

} // namespace support

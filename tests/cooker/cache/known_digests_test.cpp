#include "cooker/cache/known_digests.hpp"
#include "tests/support/scratch.hpp"

#include <catch2/catch.hpp>

namespace support {
namespace {

using namespace levelcook;
using namespace std::chrono_literals;

/// A digest that the file does not have is given back only if the file was not read.
struct NotedFile {
    Scratch scratch;
    std::filesystem::path file = scratch / "a.glb";
    Digest noted = digest_of("what was noted");
    KnownDigests known;

    NotedFile() {
        // A disk's clock may, by chance, give a time as round as those that are not trusted.
        do {
            write_file(file, "old");
        } while ((changed_at().time_since_epoch() % 10ms).count() == 0);
    }

    [[nodiscard]] KnownDigests::Clock::time_point changed_at() const {
        return levelpack::platform::time_of(levelpack::platform::stamp_of(file));
    }

    void note_after(std::chrono::milliseconds age) {
        known.note(file, {levelpack::platform::stamp_of(file), noted}, changed_at() + age);
    }
};

TEST_CASE_METHOD(NotedFile, "a stamp's time is the clock's", "[digests]") {
    CHECK(std::chrono::abs(KnownDigests::Clock::now() - changed_at()) < 10min);
}

TEST_CASE_METHOD(NotedFile, "a file that has stood still is known by its stamp", "[digests]") {
    note_after(1s);
    CHECK(known.digest_of(file) == noted);

    write_file(file, "newer");
    CHECK(known.digest_of(file) == digest_of("newer"));
    std::filesystem::remove(file);
    CHECK_FALSE(known.digest_of(file));
}

TEST_CASE_METHOD(NotedFile, "a file that had only just been written is read again", "[digests]") {
    note_after(GENERATE(-1000ms, 0ms, 16ms));
    CHECK(known.digest_of(file) == digest_of("old"));
}

TEST_CASE_METHOD(NotedFile, "a file that is absent has no digest to note", "[digests]") {
    known.note(scratch / "absent", {.digest = noted}, KnownDigests::Clock::now());
    CHECK_FALSE(known.digest_of(scratch / "absent"));
}

TEST_CASE_METHOD(NotedFile, "known digests are kept for their own project", "[digests]") {
    const Store store(scratch / "cache");
    note_after(1s);
    known.save(store, scratch.path);

    KnownDigests of_same;
    of_same.load(store, scratch.path);
    CHECK(of_same.digest_of(file) == noted);
    KnownDigests of_other;
    of_other.load(store, scratch / "other");
    CHECK(of_other.digest_of(file) == digest_of("old"));
}

} // namespace
} // namespace support

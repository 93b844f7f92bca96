#include "cooker/cache/store.hpp"
#include "tests/support/scratch.hpp"

#include <catch2/catch.hpp>

#include <future>
#include <thread>

namespace support {
namespace {

using namespace levelcook;

namespace fs = std::filesystem;

fs::path entry_file(const fs::path& folder, const Digest& key) {
    return folder / "entries" / to_hex(key);
}

TEST_CASE("the store gives back what was saved, under that key alone", "[store]") {
    const Scratch scratch;
    const Store store(scratch / "cache");
    const std::string bytes =
        GENERATE(std::string(), std::string("a\0b", 3), std::string(1 << 20, 'x'));
    CHECK_FALSE(store.load(Store::key("a")));
    store.save(Store::key("a"), bytes);
    CHECK(Store(scratch / "cache").load(Store::key("a")) == bytes);
    CHECK_FALSE(store.load(Store::key("b")));
    CHECK(read_file(scratch / "cache/.gitignore") == "*\n");
}

TEST_CASE("a key tells apart inputs that would run together", "[store]") {
    using namespace std::string_literals;
    CHECK(Store::key("k", "ab"s, "c"s) != Store::key("k", "a"s, "bc"s));
    CHECK(Store::key("k", "ab"s, "c"s) == Store::key("k", "ab"s, "c"s));
}

TEST_CASE("an entry that is changed, cut short or under another's name is a miss", "[store]") {
    const Scratch scratch;
    const Store store(scratch.path);
    const Digest key = Store::key("a");
    store.save(key, "some bytes");
    const std::string whole = read_file(entry_file(scratch.path, key));
    REQUIRE(whole.starts_with("some bytes"));

    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] ^= 1;
        write_file(entry_file(scratch.path, key), changed);
        CHECK_FALSE(store.load(key));
        write_file(entry_file(scratch.path, key), whole.substr(0, i));
        CHECK_FALSE(store.load(key));
    }
    write_file(entry_file(scratch.path, Store::key("b")), whole);
    CHECK_FALSE(store.load(Store::key("b")));
}

TEST_CASE("a remembered value is made once", "[store]") {
    const Scratch scratch;
    const Store store(scratch.path);
    const std::vector<std::string> value{"a", "", "bc"};
    int made = 0;
    const auto make = [&] {
        ++made;
        return std::vector(value);
    };
    CHECK(store.remember(Store::key("a"), make) == value);
    CHECK(store.remember(Store::key("a"), make) == value);
    CHECK(made == 1);
}

TEST_CASE("a store that may not or cannot be written is simply empty", "[store]") {
    const Scratch scratch;
    write_file(scratch / "file", "in the way");
    const Store read_only(scratch / "cache", Store::Access::read_only);
    const Store blocked(scratch / "file/cache");
    for (const Store* store : {&read_only, &blocked}) {
        const auto lock = store->lock(Store::key("a"));
        store->save(Store::key("a"), "bytes");
        CHECK_FALSE(store->load(Store::key("a")));
    }
    CHECK_FALSE(fs::exists(scratch / "cache"));
}

TEST_CASE("a store that may only be read is left as it is", "[store]") {
    const Scratch scratch;
    Store(scratch.path).save(Store::key("a"), "bytes");
    const fs::path entry = fs::directory_iterator(scratch / "entries")->path();
    fs::last_write_time(entry, fs::file_time_type::clock::now() - std::chrono::hours(9));
    const fs::file_time_type last_used = fs::last_write_time(entry);

    const Store read_only(scratch.path, Store::Access::read_only);
    read_only.trim(0);
    CHECK(read_only.load(Store::key("a")) == "bytes");
    CHECK((fs::last_write_time(entry) == last_used));
}

TEST_CASE("trimming removes the entries longest unused, and no other file", "[store]") {
    const Scratch scratch;
    const Store store(scratch.path);
    const std::array keys{Store::key("oldest"), Store::key("older"), Store::key("old")};
    auto time = fs::file_time_type::clock::now() - std::chrono::hours(9);
    for (const Digest& key : keys) {
        store.save(key, std::string(1000, 'x'));
        time += std::chrono::hours(1);
        fs::last_write_time(entry_file(scratch.path, key), time);
    }
    write_file(scratch / "entries/notes.txt", std::string(9000, 'x'));
    REQUIRE(store.load(keys[0])); // which makes it the newest

    store.trim(2500);
    CHECK(store.load(keys[0]));
    CHECK_FALSE(store.load(keys[1]));
    CHECK(store.load(keys[2]));
    CHECK(fs::exists(scratch / "entries/notes.txt"));
}

TEST_CASE("a reader never sees half of an entry", "[store][threads]") {
    const Scratch scratch;
    const Store store(scratch.path);
    const Digest key = Store::key("a");
    const std::array versions{std::string(100'000, 'a'), std::string(200'000, 'b')};
    store.save(key, versions[0]);

    auto writer = std::async(std::launch::async, [&] {
        for (std::size_t i = 0; i < 100; ++i)
            store.save(key, versions[i % 2]);
    });
    int torn = 0;
    do {
        const auto bytes = store.load(key);
        if (bytes != versions[0] && bytes != versions[1]) ++torn;
    } while (writer.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
    CHECK(torn == 0);
}

TEST_CASE("a key's lock has one holder at a time", "[store][threads]") {
    const Scratch scratch;
    const Store store(scratch.path);
    const Digest key = Store::key("count");
    constexpr int kTurns = 50;
    const auto count_up = [&] {
        for (int i = 0; i < kTurns; ++i) {
            const auto lock = store.lock(key);
            const int before = store.get<int>(key).value_or(0);
            std::this_thread::yield();
            store.put(key, before + 1);
        }
    };
    auto other = std::async(std::launch::async, count_up);
    count_up();
    other.get();
    CHECK(store.get<int>(key) == 2 * kTurns);
}

} // namespace
} // namespace support

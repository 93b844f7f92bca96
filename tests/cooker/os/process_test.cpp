#include "cooker/os/os.hpp"

#include <catch2/catch.hpp>

namespace support {
namespace {

using namespace levelcook;

#ifndef _WIN32 // tests/system/test_windows.py has their like

os::Finished shell(const std::string& script, std::string_view input = {}) {
    return os::run_to_end({"sh", "-c", script}, input).value();
}

TEST_CASE("a program reads its input and writes its output, without its errors", "[os]") {
    const os::Finished finished = shell("tr a-z A-Z; echo chatter >&2; exit 7", "some words");
    CHECK(finished.output == "SOME WORDS");
    CHECK(finished.ending.exit_status == 7);
}

TEST_CASE("a crash is told from a kill", "[os]") {
    const bool is_kill = GENERATE(false, true);
    const os::Ending ending =
        shell(is_kill ? "kill -KILL $$" : "ulimit -c 0; kill -SEGV $$").ending;
    CHECK_FALSE(ending.exit_status);
    CHECK(ending.was_killed == is_kill);
}

#endif

TEST_CASE("sending to a child that has gone is an answer, and not our own end", "[os]") {
    os::Process child = os::Process::start_self({"--libidentify"}); // Catch2 answers, and ends
    REQUIRE(child.wait().exit_status);
    CHECK_FALSE(child.channel().send("too late"));
}

TEST_CASE("a program that is not there does not start", "[os]") {
    CHECK_FALSE(os::run_to_end({"levelcook-has-no-such-program"}, ""));
}

} // namespace
} // namespace support

#include "cooker/os/os.hpp"

#include <catch2/catch.hpp>

#include <array>

namespace support {
namespace {

using namespace levelcook;

os::Process shell(const std::string& script) {
    return os::Process::start({"sh", "-c", script}).value();
}

std::string all_output(const os::Process& process) {
    std::string output;
    std::array<char, 64> block{};
    while (const std::size_t count = process.channel().receive(block))
        output.append(block.data(), count);
    return output;
}

TEST_CASE("a child reads and writes its channel, and its errors are thrown away", "[os]") {
    os::Process child = shell("tr a-z A-Z; echo chatter >&2; exit 7");
    REQUIRE(child.channel().send("some words"));
    child.channel().stop_sending();
    CHECK(all_output(child) == "SOME WORDS");
    CHECK(child.wait().exit_status == 7);
}

TEST_CASE("a crash is told from a kill", "[os]") {
    const bool is_kill = GENERATE(false, true);
    const os::Ending ending =
        shell(is_kill ? "kill -KILL $$" : "ulimit -c 0; kill -SEGV $$").wait();
    CHECK_FALSE(ending.exit_status);
    CHECK(ending.was_killed == is_kill);
}

TEST_CASE("sending to a child that has gone is an answer, and not our own end", "[os]") {
    os::Process child = shell("exit 0");
    CHECK(child.wait().exit_status == 0);
    CHECK_FALSE(child.channel().send("too late"));
}

TEST_CASE("a program that is not there does not start", "[os]") {
    CHECK_FALSE(os::Process::start({"levelcook-has-no-such-program"}));
}

} // namespace
} // namespace support

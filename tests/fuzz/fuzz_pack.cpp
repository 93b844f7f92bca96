// Opens and queries any bytes. Their size and checksums are put right first, or nothing would get
// past those.

#include "cooker/reports/inspect.hpp"
#include "runtime-loader/format/records.hpp"
#include "tests/support/exercise.hpp"
#include "tests/support/pack_bytes.hpp"

#include <levelpack/navigation.hpp>

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < sizeof(levelpack::format::Header)) return 0;
    std::string bytes(reinterpret_cast<const char*>(data), size);
    support::reseal(bytes);

    const auto pack = support::open_bytes(bytes);
    if (!pack) return 0;
    if (!support::exercise(*pack).stayed_inside()) std::abort();
    if (auto mesh = levelpack::NavMesh::open(*pack)) {
        (void)mesh->find_path({0, 0, 0}, {0, 17, 0});
        (void)mesh->nearest_point({3, 3, 3}, levelpack::kUnlimited);
    }
    if (pack->verify()) (void)levelcook::inspect_as_json(*pack);
    return 0;
}

// The measurements that run inside one process. run.py calls this, and reads its lines.
//
//     measure rays PACK | walk PACK | batch PACK RAYS_FILE | open PACK SMALL_PACK |
//             world PACK SMALL_PACK | scene PACK JSON | import MODEL

#include "tests/benchmarks/measure.hpp"

#include <string_view>

int main(int count, char** words) {
    constexpr int kWrongUsage = 2;
    if (count < 2) return kWrongUsage;

    const std::string_view what = words[1];
    char** files = words + 2;
    const int file_count = count - 2;

    if (what == "rays" && file_count == 1)
        bench::measure_queries(files[0]);
    else if (what == "walk" && file_count == 1)
        bench::measure_walk(files[0]);
    else if (what == "batch" && file_count == 2)
        bench::measure_batch(files[0], files[1]);
    else if (what == "open" && file_count == 2)
        bench::measure_open(files[0], files[1]);
    else if (what == "world" && file_count == 2)
        bench::measure_world(files[0], files[1]);
    else if (what == "scene" && file_count == 2)
        bench::measure_scene(files[0], files[1]);
    else if (what == "import" && file_count == 1)
        bench::measure_import(files[0]);
    else
        return kWrongUsage;
    return 0;
}

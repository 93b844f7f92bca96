// Wavefront OBJ, from appendix B1 of the Advanced Visualizer manual, with the habits of today's
// exporters.

#include "validator/base/wording.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_objects.hpp"
#include "validator/import/obj/obj_source.hpp"
#include "validator/import/obj/obj_statements.hpp"
#include "validator/import/readers.hpp"

#include <string>
#include <utility>
#include <vector>

namespace levelcook {

void read_obj(ImportContext& context, std::string bytes) {
    const obj::Source source(context, std::move(bytes));
    const obj::Contents contents = obj::read_statements(source);
    obj::add_objects(source, contents);
    std::vector<std::string> things;
    things.reserve(contents.not_carried.size());
    for (const auto& [thing, objects] : contents.not_carried)
        things.push_back(thing + " in " + quote_list({objects.begin(), objects.end()}));
    context.note_not_carried(things);
}

} // namespace levelcook

// Wavefront OBJ, from appendix B1 of the Advanced Visualizer manual, with the habits of today's
// exporters.

#include "validator/import/import_context.hpp"
#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_objects.hpp"
#include "validator/import/obj/obj_source.hpp"
#include "validator/import/obj/obj_statements.hpp"
#include "validator/import/readers.hpp"

#include <string>
#include <utility>

namespace levelcook {

void read_obj(ImportContext& context, std::string bytes) {
    const obj::Source source(context, std::move(bytes));
    const obj::Contents contents = obj::read_statements(source);
    obj::add_objects(source, contents);
    context.note_not_carried({contents.not_carried.begin(), contents.not_carried.end()});
}

} // namespace levelcook

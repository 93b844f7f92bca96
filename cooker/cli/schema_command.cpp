#include "cooker/cli/commands.hpp"
#include "cooker/cli/output.hpp"
#include "cooker/project/request.hpp"
#include "validator/json_schema/built_in.hpp"

#include <string>

namespace levelcook {

int run_schema(const std::string& name) {
    std::string names;
    for (const BuiltInSchema schema : kBuiltInSchemas) {
        if (name_of(schema) == name) {
            print(text_of(schema));
            return kSuccess;
        }
        if (!names.empty()) names += ", ";
        names += name_of(schema);
    }
    throw UsageError("name one of the schemas: " + names);
}

} // namespace levelcook

#pragma once

#include "validator/import/obj/obj_source.hpp"

#include <map>
#include <string_view>
#include <vector>

namespace levelcook::obj {

/// The material libraries of one OBJ file. A material joins the model when a face first uses it, so
/// a library that many props share costs each only what it uses.
class MaterialLibraries {
public:
    explicit MaterialLibraries(const Source& source) : source_(source) {}

    /// `names` is the argument of an `mtllib` statement, as a view of the source.
    void load(std::string_view names);
    /// An index into the model's materials. -1 when there is none, which is reported once.
    int find(std::string_view name);

private:
    struct Library;

    const Source& source_;
    std::vector<const Library*> libraries_; ///< They live in the job's memo.
    bool lacks_one_ = false;
    std::map<std::string_view, int> indices_;
};

} // namespace levelcook::obj

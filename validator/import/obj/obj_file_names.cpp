#include "validator/import/obj/obj_file_names.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/source_files.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::obj {

namespace {

std::string with_plain_spaces(std::string name) {
    for (const std::string_view escape : {"\\ ", "%20"}) {
        for (std::size_t at = name.find(escape); at != std::string::npos;
             at = name.find(escape, at + 1))
            name.replace(at, escape.size(), " ");
    }
    return name;
}

} // namespace

std::string reference_meant_by(SourceFiles& files, std::string_view folder,
                               std::string_view written) {
    std::string as_written(levelpack::text::trim(written, "\""));
    std::string unescaped = with_plain_spaces(as_written);
    if (unescaped == as_written || files.locate(folder, as_written).is_file()) return as_written;
    return unescaped;
}

std::vector<std::string> libraries_meant_by(SourceFiles& files, std::string_view folder,
                                            std::string_view written) {
    const std::string as_one_name = reference_meant_by(files, folder, written);
    if (files.locate(folder, as_one_name).is_file()) return {as_one_name};

    // A name ends with the word that has its extension.
    std::vector<std::string> names;
    while (!levelpack::text::trim(written).empty()) {
        const std::string_view start = written;
        std::string_view word = take_word(written);
        while (!word.empty() && extension_of(levelpack::text::trim(word, "\"")) != ".mtl")
            word = take_word(written);

        const std::string_view name =
            levelpack::text::trim(start.substr(0, start.size() - written.size()));
        if (!name.starts_with('#')) names.push_back(reference_meant_by(files, folder, name));
    }
    return names;
}

} // namespace levelcook::obj

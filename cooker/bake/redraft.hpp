#pragma once

#include "cooker/bake/pack_draft.hpp"

#include <levelpack/pack.hpp>

#include <string>

namespace levelcook {

/// A pack that has just been baked, taken apart again so that a later step can change it.
class Redraft : public PackDraft {
public:
    explicit Redraft(const levelpack::Pack& pack);

    [[nodiscard]] std::string write() const;

private:
    levelpack::format::Header header_;
};

} // namespace levelcook

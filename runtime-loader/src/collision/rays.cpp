#include "runtime-loader/src/collision/kernels.hpp"

#include <levelpack/collision.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

namespace levelpack {

std::optional<RayHit> Collision::cast_ray(const Ray& ray, Filter filter) const noexcept {
    if (scope_ == nullptr) return std::nullopt;
    return detail::kernels().cast_ray(*scope_, ray, filter);
}

bool Collision::any_hit(const Ray& ray, Filter filter) const noexcept {
    return scope_ != nullptr && detail::kernels().any_hit(*scope_, ray, filter);
}

void Collision::cast_rays(std::span<const Ray> rays, std::span<std::optional<RayHit>> hits,
                          Filter filter) const noexcept {
    const std::size_t count = std::min(rays.size(), hits.size());
    if (scope_ != nullptr)
        detail::kernels().cast_rays(*scope_, rays.first(count), filter, hits.data());
    else
        std::ranges::fill(hits.first(count), std::nullopt);
}

} // namespace levelpack

#include "src/icd/objects/residency.hpp"

#include <bit>
#include <iterator>

namespace gpx::icd {

Residency::Parts::iterator Residency::split_at(std::size_t offset) {
  const auto holder = std::prev(parts_.upper_bound(offset));
  return parts_.try_emplace(offset, holder->second).first;
}

void Residency::claim(Place place, std::size_t offset, std::size_t size, bool writes,
                      const Fetch& fetch) {
  const std::scoped_lock lock{mutex_};
  const auto bit = std::uint64_t{1} << place;
  const auto first = split_at(offset);
  const auto end = split_at(offset + size);
  for (auto part = first; part != end; ++part) {
    auto& [start, holders] = *part;
    if ((holders & bit) == 0) {
      fetch(static_cast<Place>(std::countr_zero(holders)), start, std::next(part)->first - start);
      holders |= bit;
    }
  }
  if (writes) {
    first->second = bit;
    parts_.erase(std::next(first), end);
  }
}

}  // namespace gpx::icd

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>

#include "src/icd/objects/context.hpp"

namespace gpx::icd {

/// Which devices of a context hold the current contents of each part of a memory object. It goes by
/// parts, since two devices may write two sub-buffers at once.
class Residency {
 public:
  using Fetch = std::function<void(Place from, std::size_t offset, std::size_t size)>;

  /// Calls `fetch` for each part of the range that is stale on `place`. If the device `writes`
  /// the range, it is then stale everywhere else.
  void claim(Place place, std::size_t offset, std::size_t size, bool writes, const Fetch& fetch);

 private:
  using Parts = std::map<std::size_t, std::uint64_t>;

  Parts::iterator split_at(std::size_t offset);

  std::mutex mutex_;
  /// A bit for each device, by the offset at which a part starts. Undefined contents are current
  /// everywhere.
  Parts parts_{{0, ~std::uint64_t{0}}};
};

}  // namespace gpx::icd

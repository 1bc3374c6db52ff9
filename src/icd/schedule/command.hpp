#pragma once

#include <memory>
#include <vector>

#include "src/icd/objects/memory.hpp"

namespace gpx::icd {

class Event;
using Events = std::vector<std::shared_ptr<Event>>;

struct Use {
  std::shared_ptr<Memory> memory;
  bool writes = false;
};

/// What one `clEnqueue` call asks for, once it has been checked.
struct Command {
  cl_command_type type = CL_COMMAND_MARKER;
  std::vector<Use> uses{};
  Work work{};  ///< Empty if the command only orders others.
  Events wait_list{};
};

}  // namespace gpx::icd

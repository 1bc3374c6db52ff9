#pragma once

#include <string>

namespace subject {

/// Does the OpenCL work of that name, and waits for it. False if there is none.
bool do_work(const std::string& name, const std::string& value);

}  // namespace subject

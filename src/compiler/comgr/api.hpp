#pragma once

#if __has_include(<amd_comgr/amd_comgr.h>)
#include <amd_comgr/amd_comgr.h>
#else
#include <amd_comgr.h>
#endif

#include <string>

#include <gpx/error.hpp>

namespace gpx::compiler {

inline void check(amd_comgr_status_t status, const std::string& what) {
  if (status != AMD_COMGR_STATUS_SUCCESS) {
    throw BuildError{"comgr refuses " + what, ""};
  }
}

}  // namespace gpx::compiler

#include "bench/environment.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <ctime>

#include <gpx/version.hpp>

namespace gpx::bench {

Values describe_environment(const Request& request) {
  utsname system{};
  uname(&system);
  return {{"host", std::string{system.nodename}},
          {"os", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
          {"gpx_version", std::string{version()}},
          {"time", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))},
          {"seed", request.seed},
          {"blocks", request.blocks}};
}

}  // namespace gpx::bench

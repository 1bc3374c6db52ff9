#include "workloads/workloads.hpp"

int main(int argc, char** argv) {
  return gpx::bench::run_command_line(argc, argv, {gpx::workloads::sha256_workload()});
}

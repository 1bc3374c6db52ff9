#include "src/harness/app/workload.hpp"
#include "workloads/workloads.hpp"

int main(int argc, char** argv) {
  using namespace gpx::workloads;
  return gpx::bench::run_command_line(
      argc, argv,
      {sha256_workload(), sha256crypt_workload(), image_fill_workload(), counters_workload(),
       dispatch_workload(), transfer_workload(), bandwidth_workload(), build_workload(),
       queue_hints_workload(), suite_workload(), kernel_workload(), gpx::bench::app_workload()});
}

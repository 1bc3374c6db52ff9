find_library(GPX_CRYPT_LIBRARY crypt REQUIRED)

add_library(gpx_workloads STATIC
  common/cases.cpp common/elements.cpp common/programs.cpp common/random_bytes.cpp
  counters/workload.cpp
  image_fill/workload.cpp
  kernel/data/argument.cpp kernel/data/array.cpp kernel/data/array_file.cpp
  kernel/data/comparison.cpp kernel/data/conversion.cpp kernel/data/declaration.cpp
  kernel/data/file_format.cpp kernel/data/fitting.cpp kernel/data/generators.cpp
  kernel/data/npy.cpp kernel/data/numbers.cpp kernel/data/png.cpp kernel/data/python_literal.cpp
  kernel/data/type.cpp
  kernel/expression.cpp kernel/extents.cpp kernel/workload.cpp
  kernel/job/checker.cpp kernel/job/device_array.cpp kernel/job/input_ring.cpp kernel/job/job.cpp
  kernel/job/output_log.cpp kernel/job/signature.cpp kernel/job/steps.cpp kernel/job/tolerances.cpp
  kernel/job/work.cpp
  kernel/plan/advice.cpp kernel/plan/clause.cpp kernel/plan/grid.cpp kernel/plan/plan.cpp
  kernel/plan/space.cpp kernel/plan/version.cpp
  kernel/source/scan.cpp kernel/source/snapshot.cpp
  probes/bandwidth.cpp probes/build.cpp probes/dispatch.cpp probes/queue_hints.cpp
  probes/ticker.cpp probes/transfer.cpp
  sha256/chunks.cpp sha256/file_job.cpp sha256/file_stream.cpp sha256/hasher.cpp sha256/padding.cpp
  sha256/resident_job.cpp sha256/verifier.cpp sha256/workload.cpp
  sha256crypt/batch.cpp sha256crypt/job.cpp sha256crypt/passwords.cpp sha256crypt/scheme.cpp
  sha256crypt/workload.cpp
  suite/arrays.cpp suite/images.cpp suite/input.cpp suite/integers.cpp suite/maths.cpp
  suite/output.cpp suite/trial.cpp suite/workload.cpp)
target_link_libraries(gpx_workloads PUBLIC gpx_hal gpx
  PRIVATE OpenSSL::Crypto PNG::PNG ${GPX_CRYPT_LIBRARY})
add_dependencies(gpx_workloads gpx_kernels)

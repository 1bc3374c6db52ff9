#pragma once

#include "benchmarks/client/session.hpp"

// Each prints its figures, and throws instead if the device computed a wrong result.
namespace client {

void measure_launches(const Session& session);
void measure_maps(const Session& session);
/// Needs libclblast.so.1 on the library path.
void measure_sgemm(const Session& session);

}  // namespace client

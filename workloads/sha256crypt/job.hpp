#pragma once

#include <memory>

#include <gpx/bench/workload.hpp>

#include "workloads/sha256crypt/passwords.hpp"
#include "workloads/sha256crypt/scheme.hpp"

namespace gpx::workloads::sha256crypt {

std::unique_ptr<bench::Job> prepare_job(const bench::Setup& setup, const Setting& setting,
                                        Passwords passwords);

}  // namespace gpx::workloads::sha256crypt

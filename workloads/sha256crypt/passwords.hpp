#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <gpx/bench/values.hpp>

namespace gpx::workloads::sha256crypt {

using Passwords = std::vector<std::string>;

/// The passwords may hold any byte but zero.
Passwords random_passwords(std::size_t count, std::size_t length, std::uint64_t seed);

/// One a line; an empty line is the empty password. Throws InvalidArgument with the line's number.
Passwords read_passwords(const bench::File& file);

}  // namespace gpx::workloads::sha256crypt

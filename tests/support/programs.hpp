#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "src/base/os/process.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {

using Words = std::vector<std::string>;

/// A file of the tree that these tests were built or installed in, such as "bin/gpx-run".
std::string in_tree(const std::string& path);

base::ProcessOutput run_command(const Words& command, Words environment = {},
                                const std::string& input = {});

/// Runs a program of the tree.
base::ProcessOutput run(const std::string& program, Words arguments, const Words& environment = {},
                        const std::string& input = {});

::testing::AssertionResult exits_with(const base::ProcessOutput& result, int status);

/// Nothing on standard output, and one line with every phrase on standard error.
::testing::AssertionResult fails_in_one_line(const base::ProcessOutput& result, int status,
                                             Phrases phrases);

}  // namespace gpx::test

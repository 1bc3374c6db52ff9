#pragma once

#include <source_location>

#include "tests/icd/support/opencl.hpp"

namespace gpx::test {

using Place = std::source_location;

/// Ends the test, by an exception, unless `status` is CL_SUCCESS.
void check(cl_int status, Place place = Place::current());

/// Fails the test, which goes on, unless `status` is `expected`.
void expect_code(cl_int expected, cl_int status, Place place = Place::current());

/// Passed as a call's `errcode_ret`, this compares the code when the statement ends.
class Gives {
 public:
  explicit Gives(cl_int expected = CL_SUCCESS, Place place = Place::current())
      : expected_{expected}, place_{place} {}
  Gives(const Gives&) = delete;
  Gives& operator=(const Gives&) = delete;
  ~Gives() { expect_code(expected_, status_, place_); }

  operator cl_int*() { return &status_; }  // NOLINT(*-explicit-constructor)

 private:
  cl_int expected_;
  Place place_;
  /// No call gives a positive code, so one that stores none is noticed.
  cl_int status_ = 1;
};

/// For the result of a call that was to make nothing.
void expect_null(const void* result, Place place = Place::current());

}  // namespace gpx::test

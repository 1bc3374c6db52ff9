#include "tests/icd/support/status.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

namespace gpx::test {

void check(cl_int status, Place place) {
  if (status != CL_SUCCESS) {
    throw std::runtime_error{std::string{place.file_name()} + ":" + std::to_string(place.line()) +
                             ": the call gave " + std::to_string(status)};
  }
}

void expect_code(cl_int expected, cl_int status, Place place) {
  if (status != expected) {
    ADD_FAILURE_AT(place.file_name(), static_cast<int>(place.line()))
        << "the call gave " << status << ", not " << expected;
  }
}

void expect_null(const void* result, Place place) {
  if (result != nullptr) {
    ADD_FAILURE_AT(place.file_name(), static_cast<int>(place.line())) << "the result is not null";
  }
}

}  // namespace gpx::test

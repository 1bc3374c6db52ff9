#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include <gpx/error.hpp>

namespace gpx::test {

using Phrases = std::initializer_list<std::string_view>;

::testing::AssertionResult mentions(const std::string& text, Phrases phrases);

/// Whether `action` throws an error of the category, whose message has every phrase.
::testing::AssertionResult throws(ErrorCategory category, const std::function<void()>& action,
                                  Phrases phrases);

}  // namespace gpx::test

#define GPX_EXPECT_ERROR(category, expression, ...)           \
  EXPECT_TRUE(gpx::test::throws(gpx::ErrorCategory::category, \
                                [&] { static_cast<void>(expression); }, {__VA_ARGS__}))
#define GPX_EXPECT_REFUSED(expression, ...) \
  GPX_EXPECT_ERROR(invalid_argument, expression, __VA_ARGS__)

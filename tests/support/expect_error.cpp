#include "tests/support/expect_error.hpp"

namespace gpx::test {

::testing::AssertionResult mentions(const std::string& text, Phrases phrases) {
  for (const auto phrase : phrases) {
    if (text.find(phrase) == std::string::npos) {
      return ::testing::AssertionFailure() << "no \"" << phrase << "\" in: " << text;
    }
  }
  return ::testing::AssertionSuccess();
}

::testing::AssertionResult throws(ErrorCategory category, const std::function<void()>& action,
                                  Phrases phrases) {
  try {
    action();
  } catch (const Error& error) {
    if (error.category() != category) {
      return ::testing::AssertionFailure() << "an error of another category: " << error.what();
    }
    return mentions(error.what(), phrases);
  }
  return ::testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace gpx::test

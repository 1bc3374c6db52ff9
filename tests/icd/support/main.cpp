#include <gtest/gtest.h>

#include <filesystem>
#include <string>

int main(int argc, char** argv) {
  // A death test starts this program afresh, from argv[0], and does not search PATH for it.
  std::string self = std::filesystem::read_symlink("/proc/self/exe");
  argv[0] = self.data();
  ::testing::GTEST_FLAG(death_test_style) = "threadsafe";
  ::testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}

#include "src/base/os/files.hpp"

#include <algorithm>

#include "src/base/os/mapped_range.hpp"
#include "src/base/os/replace_file.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"

namespace gpx::base {
namespace {

namespace fs = std::filesystem;

TEST(ReplaceFile, AFailureLeavesTheOldFileAndNothingElse) {
  const test::Folder folder;
  const auto path = folder.write("out", "old");
  const auto fail_midway = [](const Descriptor& file) {
    file.write("half");
    throw InvalidArgument{"stop"};
  };
  GPX_EXPECT_REFUSED(replace_file(path, fail_midway), "stop");
  check_replaceable(folder / "new");
  EXPECT_EQ(folder.read("out"), "old");
  EXPECT_EQ(folder.names(), std::set<std::string>{"out"});
}

TEST(ReadWords, ACommentEndsAtAnyKindOfLineEnd) {
  const test::Folder folder;
  EXPECT_EQ(read_words(folder.write("options", "# a\r-DA\r\n# b\r\n-DB\n# c\n-DC")),
            (std::vector<std::string>{"-DA", "-DB", "-DC"}));
}

TEST(ReadWords, ABackslashContinuesOptionsButNoComment) {
  const test::Folder folder;
  EXPECT_EQ(read_words(folder.write("options", "# -DA \\\n-DB \\\n# -DC \\\n-DD\\\n-DE \\")),
            (std::vector<std::string>{"-DB", "-DD", "-DE"}));
}

TEST(ReplaceFile, KeepsLinksAndPermissions) {
  const test::Folder folder;
  fs::permissions(folder.write("real", "old"), fs::perms::owner_all);
  fs::create_symlink("real", folder / "link");
  replace_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(folder.read("real"), "new");
  EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_all);
}

TEST(ReplaceFile, NamesTheFileAndTheCause) {
  const test::Folder folder;
  GPX_EXPECT_REFUSED(check_replaceable(folder / "absent/out"), "absent/out", "No such file");
  GPX_EXPECT_REFUSED(check_replaceable(folder.path()), "not the name of a file");
  GPX_EXPECT_REFUSED(check_replaceable(""), "not the name of a file");
  GPX_EXPECT_REFUSED(replace_file("/dev/full", "x"), "/dev/full", "No space");
  EXPECT_TRUE(fs::is_character_file("/dev/full"));
}

TEST(MappedRange, StartsAnywhereAndRefusesWhatTheFileNoLongerHas) {
  const auto file = create_scratch_file();
  file.write(std::string(5000, 'a') + "bc");
  const MappedRange mapped{file, 4999, 3};
  EXPECT_TRUE(std::ranges::equal(mapped.bytes(), std::as_bytes(std::span{"abc", 3})));
  GPX_EXPECT_REFUSED(MappedRange(file, 4999, 4), "shrank");
}

}  // namespace
}  // namespace gpx::base

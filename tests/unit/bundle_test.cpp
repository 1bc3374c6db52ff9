#include <algorithm>
#include <future>
#include <random>

#include <gpx/bundle.hpp>

#include "src/base/directives.hpp"
#include "src/base/os/files.hpp"
#include "src/code/object/bundle_file.hpp"
#include "src/code/request/includes.hpp"
#include "src/hal/target.hpp"
#include "src/runtime/program/program_cache.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"

namespace gpx::test {
namespace {

namespace fs = std::filesystem;

backend::CodeObject object_with(std::string code) {
  return {.backend = "hip", .target = "gfx90a", .code = std::move(code)};
}

TEST(Bundles, EveryCutAndEveryFlippedBitIsRefused) {
  const auto whole = code::to_bundle_file({object_with("one"), object_with({"\0\n", 2})});
  EXPECT_EQ(Bundle::from_bytes(whole).to_bytes(), whole);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    GPX_EXPECT_REFUSED(Bundle::from_bytes(whole.substr(0, at)), "the data") << at;
    for (int bit = 0; bit < 8; ++bit) {
      auto damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ (1 << bit));
      GPX_EXPECT_REFUSED(Bundle::from_bytes(damaged), "the data") << at;
    }
  }
  GPX_EXPECT_REFUSED(Bundle::from_bytes("gpx bundle 3\n"), "version 3", "update gpx");
  GPX_EXPECT_REFUSED(Bundle::from_bytes("kernel void k() {}"), "not a gpx bundle");
}

TEST(Bundles, TheSampleOfVersion1OpensWhole) {
  const auto objects =
      code::parse_bundle_file(base::read_file(SAMPLES "/bundle-1.gpx"), "the sample");
  ASSERT_EQ(objects.size(), 2U);
  EXPECT_EQ(objects[0].target, "gfx90a");
  EXPECT_EQ(objects[1].target, "sm_90");
  for (const auto& object : objects) {
    EXPECT_TRUE(object.code.starts_with("\177ELF"));
    const auto& kernel = object.description.kernels.at(0).info;
    EXPECT_EQ(kernel.name, "saxpy");
    EXPECT_GT(kernel.registers, 0U);
    EXPECT_EQ(kernel.parameters.at(2).scalar, ScalarType::float32);
  }
}

TEST(Targets, AmdFeaturesMustBeOpenOrEqual) {
  EXPECT_TRUE(backend::runs_on("gfx90a", "gfx90a:sramecc+:xnack-"));
  EXPECT_TRUE(backend::runs_on("gfx90a:xnack-", "gfx90a:sramecc+:xnack-"));
  EXPECT_FALSE(backend::runs_on("gfx90a:xnack+", "gfx90a:sramecc+:xnack-"));
  EXPECT_FALSE(backend::runs_on("gfx90", "gfx90a"));
  EXPECT_FALSE(backend::runs_on("sm_80", "sm_90"));
}

TEST(Includes, AreFoundHoweverTheyAreSpelt) {
  for (const auto* line :
       {"#include \"a b.h\"", " # include<a b.h> // c", "/**/#/**/include /**/ \"a b.h\""}) {
    EXPECT_EQ(base::included_name(line), "a b.h") << line;
  }
  EXPECT_EQ(base::included_name("#include NAME"), "");
  EXPECT_EQ(base::included_name("// #include <a.h>"), std::nullopt);
}

TEST(Includes, ChangeTheDigestWhenOneComesToShadowAnother) {
  const Folder folder;
  folder.write("late/a.h", "#include \"../late/a.h\"");
  const backend::BuildRequest request{.text = "#include <a.h>",
                                      .include_directories = {folder / "early", folder / "late"}};
  const auto before = code::digest_of_includes(request);
  ASSERT_TRUE(before);
  folder.write("early/a.h", "");
  EXPECT_NE(code::digest_of_includes(request), before);
  EXPECT_FALSE(code::digest_of_includes({.text = "__TIME__"}));
  EXPECT_FALSE(code::digest_of_includes({.options = {"-include", "a.h"}}));
}

TEST(Cache, StaysWithinItsSizeAndDropsWhatWasUsedLeastLately) {
  const Folder folder;
  const detail::ProgramCache cache{folder.path(), 3500};
  folder.write("not the cache's", std::string(5000, 'x'));
  for (const std::string key : {"a", "b", "c"}) {
    cache.store(key, object_with(std::string(900, 'x')));
    fs::last_write_time(folder / (key + ".gpx-cache"),
                        fs::file_time_type::clock::now() - std::chrono::minutes{'d' - key[0]});
  }
  EXPECT_TRUE(cache.find("a"));
  cache.store("d", object_with(std::string(900, 'x')));
  cache.store("too large", object_with(std::string(4000, 'x')));
  EXPECT_EQ(folder.names(), (std::set<std::string>{"a.gpx-cache", "c.gpx-cache", "d.gpx-cache",
                                                   "not the cache's"}));
}

TEST(Cache, ForgetsWhatAReplacedCompilerBuilt) {
  const Folder folder;
  const detail::ProgramCache cache{folder.path(), 1 << 20};
  auto object = object_with("code");
  object.compiler_files = {folder.write("compiler", "old")};
  cache.store("a", object);
  EXPECT_TRUE(cache.find("a"));
  folder.write("compiler", "newer");
  EXPECT_FALSE(cache.find("a"));
  fs::remove(folder / "compiler");
  EXPECT_TRUE(cache.find("a"));
}

TEST(Cache, AFolderThatCannotBeWrittenOnlyMisses) {
  const Folder folder;
  const detail::ProgramCache cache{folder.write("file", "") + "/cache", 1 << 20};
  cache.store("a", object_with("code"));
  EXPECT_FALSE(cache.find("a"));
}

TEST(Cache, RivalWritersNeverShowEachOtherAPart) {
  const Folder folder;
  const auto use = [&](unsigned seed) {
    // Instances share nothing but the folder, as processes would.
    const detail::ProgramCache cache{folder.path(), 200'000};
    std::mt19937 random{seed};
    for (int round = 0; round < 30; ++round) {
      const auto letter = static_cast<char>('a' + (random() % 6));
      if (const auto found = cache.find({letter})) {
        EXPECT_EQ(found->code, std::string(50'000, letter));
      }
      cache.store({letter}, object_with(std::string(50'000, letter)));
    }
  };
  std::vector<std::future<void>> users(8);
  for (unsigned seed = 0; seed < users.size(); ++seed) {
    users[seed] = std::async(std::launch::async, use, seed);
  }
  std::ranges::for_each(users, &std::future<void>::get);
  EXPECT_LE(folder.names().size(), 3U);
}

}  // namespace
}  // namespace gpx::test

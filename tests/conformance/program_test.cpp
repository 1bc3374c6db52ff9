#include "tests/support/device_test.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"

namespace gpx::test {
namespace {

class Programs : public DeviceTest {
 protected:
  /// A file whose kernel `k` stores VALUE, after `text`.
  [[nodiscard]] Source file_with(const std::string& text) const {
    folder.write("src/either.h", in_either_language(language()));
    return Source::from_file(folder.write(
        language() == Language::hip ? "src/größe.hip" : "src/größe.cl",
        text + "\n#include \"either.h\"\nKERNEL void k(GLOBAL int* out) { out[0] = VALUE; }"));
  }

  [[nodiscard]] int value_of(const Program& program) const {
    const auto out = device.create_buffer(4);
    queue.launch(program.kernel("k"), {.global = 1}, out);
    return contents<int>(out).front();
  }

  Folder folder;
};
GPX_ON_EVERY_TARGET(Programs);

TEST_P(Programs, NameTheirKernelsAndParameters) {
  const std::string zeta = "KERNEL void zeta(GLOBAL const float4* in, unsigned n, LOCAL(int) t) {}";
  const auto program = device.build(source(zeta + "KERNEL void alpha() {}"));
  EXPECT_EQ(program.kernel_names(), (std::vector<std::string>{"alpha", "zeta"}));
  EXPECT_FALSE(program.compiler().empty());
  GPX_EXPECT_REFUSED(program.kernel("beta"), "'beta'", "alpha, zeta");

  GPX_EXPECT_REFUSED(queue.launch(program.kernel("zeta"), {.global = 1}, 1L, 1U, local(4)),
                     "must be a buffer");

  const auto parameters = device.build(source(zeta)).kernel("zeta").info().parameters;
  ASSERT_EQ(parameters.size(), 3U);
  EXPECT_EQ(parameters[0].kind, ParameterKind::buffer);
  EXPECT_EQ(parameters[0].scalar, ScalarType::float32);
  EXPECT_EQ(parameters[0].lanes, 4U);
  EXPECT_EQ(parameters[1].kind, ParameterKind::value);
  EXPECT_EQ(parameters[1].scalar, ScalarType::uint32);
  EXPECT_EQ(parameters[1].size, 4U);
  EXPECT_EQ(parameters[2].kind, ParameterKind::local_memory);
}

TEST_P(Programs, TakeDefinesAndIncludeFoldersInEveryForm) {
  folder.write("one folder/a.h", "#define A 100");
  folder.write("another folder/b.h", "#define B 20");
  const auto source =
      file_with("#include \"a.h\"\n#include <b.h>\n#define VALUE (A + B + C + D(2) + E)");
  EXPECT_EQ(
      value_of(device.build(
          source, {.defines = {"C=(1 + 2)", "E"},
                   .include_directories = {folder / "one folder", folder / "absent"},
                   .options = "-I \"" + folder / "another folder" + "\"  -D'D(x)=x * 1000'"})),
      2124);
}

TEST_P(Programs, TakeAnOptionsFileAsUsersSaveIt) {
  folder.write("options/my headers/a.h", "#define A 100");
  const auto options =
      folder.write("options/flags.txt",
                   "\xEF\xBB\xBF# It's a comment\r\n-D B=20 \\\r\n  -I 'my headers'\r\n\r\n-DC=3");
  const auto source = file_with("#include <a.h>\n#define VALUE (A + B + C)");
  EXPECT_EQ(value_of(device.build(source, {.options_file = options})), 123);
  GPX_EXPECT_REFUSED(device.build(source, {.options_file = folder.write("bad", "-D")}), "bad",
                     "needs a value");
}

TEST_P(Programs, ABundleLoadsWithItsSignatures) {
  device.build(file_with("#define VALUE 7")).bundle().save(folder / "my.gpx");
  const auto bundle = Bundle::from_file(folder / "my.gpx");
  ASSERT_EQ(bundle.targets().size(), 1U);
  EXPECT_TRUE(bundle.targets()[0].starts_with(device.info().backend + ":"));
  const auto program = device.load(bundle);
  EXPECT_EQ(value_of(program), 7);
  GPX_EXPECT_REFUSED(queue.launch(program.kernel("k"), {.global = 1}, 8L), "must be a buffer");
}

TEST_P(Programs, TheCacheNoticesEveryChangeAndSurvivesDamage) {
  const ScopedVariable cache{"GPX_CACHE_DIR", folder / "cache"};
  const auto source = file_with("#include \"outer.h\"");
  const auto build = [&](const BuildOptions& options = {}) {
    const auto program = device.build(source, options);
    return std::pair{value_of(program), program.is_from_cache()};
  };
  folder.write("src/outer.h", "#include \"inner.h\"\n#ifndef MORE\n#define MORE 0\n#endif");
  folder.write("src/inner.h", "#define VALUE 1 + MORE");
  EXPECT_EQ(build(), std::pair(1, false));
  EXPECT_EQ(build(), std::pair(1, true));
  EXPECT_EQ(build({.use_cache = false}), std::pair(1, false));
  EXPECT_EQ(build({.defines = {"MORE=10"}}), std::pair(11, false));
  folder.write("src/inner.h", "#define VALUE 2 + MORE");
  EXPECT_EQ(build(), std::pair(2, false));

  for (const auto& entry : std::filesystem::directory_iterator{folder / "cache"}) {
    std::filesystem::resize_file(entry, entry.file_size() / 2);
  }
  EXPECT_EQ(build(), std::pair(2, false));
  EXPECT_EQ(build(), std::pair(2, true));
}

TEST_P(Programs, AnIncludeThatAMacroNamesIsNeverStale) {
  const auto source = file_with("#define HEADER \"value.h\"\n#include HEADER");
  for (const int value : {1, 2}) {
    folder.write("src/value.h", "#define VALUE " + std::to_string(value));
    EXPECT_EQ(value_of(device.build(source)), value);
  }
}

TEST_P(Programs, AHeaderInTheWorkingFolderDoesNotReplaceTheOneBesideTheSource) {
  folder.write("src/value.h", "#define VALUE 1");
  folder.write("value.h", "#define VALUE 2");
  const auto source = file_with("#include \"value.h\" // ours");
  const auto before = std::filesystem::current_path();
  const ScopedVariable with_empty_entry{"CPATH", "/usr/local/include:"};
  std::filesystem::current_path(folder.path());
  EXPECT_NO_THROW(EXPECT_EQ(value_of(device.build(source)), 1));
  std::filesystem::current_path(before);
}

TEST_P(Programs, AFileWithABomAndCrlfBuildsAlike) {
  EXPECT_EQ(
      value_of(device.build(file_with("\xEF\xBB\xBF// caf\xE9\r\n#define VALUE 4 + \\\r\n 1\r\n"),
                            {.defines = {"UNUSED"}})),
      5);
}

TEST_P(Programs, ABuildErrorPointsAtTheUsersLine) {
  try {
    std::ignore =
        device.build(file_with("\n\nstatic int broken = no_such_name;"), {.defines = {"VALUE=1"}});
    FAIL() << "it built";
  } catch (const BuildError& error) {
    EXPECT_TRUE(mentions(error.log(), {"no_such_name"}));
    const auto* place = language() == Language::hip ? "e.hip" : "e.cl";
    EXPECT_TRUE(mentions(error.log(), {place + std::string{":3:"}}) ||
                mentions(error.log(), {place + std::string{"(3)"}}))
        << error.log();
    EXPECT_TRUE(mentions(error.what(), {"does not build", "no_such_name"}));
    EXPECT_FALSE(error.vendor().name.empty());
  }
}

TEST_P(Programs, ACleanFileBuildsWithWarningsAsErrors) {
  if (language() == Language::hip && device.info().vendor == Vendor::nvidia) {
    GTEST_SKIP() << "NVRTC has no -Werror";
  }
  folder.write("more/value.h", "#define VALUE 6");
  const auto program =
      device.build(file_with("#include <value.h>"),
                   {.include_directories = {folder / "more"}, .options = "-Werror"});
  EXPECT_EQ(value_of(program), 6);
}

TEST_P(Programs, HipSourceMayIncludeTheStandardIntegerHeaders) {
  if (language() != Language::hip) {
    GTEST_SKIP() << "OpenCL C has no standard library";
  }
  EXPECT_EQ(
      value_of(device.build(file_with(
          "#include <cstdint>\n#include <stdint.h>\n"
          "#define VALUE sizeof(std::uintptr_t) + std::int64_t{INT8_MAX} + uint_least8_t{1}"))),
      136);
}

TEST_P(Programs, RefuseBadOptionsAndFiles) {
  const auto source = file_with("#define VALUE 1");
  GPX_EXPECT_ERROR(build, device.build(source, {.options = "--no-such-option"}), "does not build");
  GPX_EXPECT_REFUSED(device.build(source, {.options = "-DA='1"}), "closing quote");
  GPX_EXPECT_REFUSED(device.build(source, {.options = "-I"}), "needs a value");
  GPX_EXPECT_REFUSED(device.build(source, {.defines = {"A=1\n#error"}}), "NAME=VALUE");
  GPX_EXPECT_REFUSED(Source::from_file(folder / "absent.cl"), "absent.cl", "No such file");
  GPX_EXPECT_REFUSED(Source::from_file(folder.write("wide.cl", {"k\0e\0", 4})), "UTF-8");
}

}  // namespace
}  // namespace gpx::test

#include <algorithm>

#include "tests/app/app_run.hpp"

namespace gpx::test {
namespace {

TEST(AppOnGpu, PutsThePlantedSlowKernelFirst) {
  const AppRun app{both_arms() + subject_doing({"add", "slow"})};
  ASSERT_TRUE(exits_with(app, 0));
  EXPECT_EQ(app.results.at(2).at("case").at("kernel"), "slow") << app.output;
  const auto time_on = [&](std::size_t arm) {
    return app.result("slow", arm).at("details").at("total_ns").get<double>();
  };
  EXPECT_GT(time_on(1), 3 * time_on(0));
}

TEST(AppResults, OneArmIsAProfiler) {
  const AppRun app{first_arm() + subject_doing({"add", "two-queues"})};
  ASSERT_TRUE(exits_with(app, 0));
  ASSERT_EQ(app.results.size(), 3U);
  const auto& add = app.result("add").at("details");
  const auto& late = app.result("late").at("details");
  EXPECT_EQ(add.at("launches"), 3);
  EXPECT_EQ(add.at("work_items"), 3 * 64);
  EXPECT_LT(add.at("median_ns"), add.at("total_ns"));
  EXPECT_GE(app.results[1].at("details").at("total_ns"),
            app.results[2].at("details").at("total_ns"));
  EXPECT_NEAR(std::stod(add.value("share", "")) + std::stod(late.value("share", "")), 100, 0.11);

  const auto& program = app.result("");
  const auto part = [&](const char* name) { return program.at("details").at(name).get<double>(); };
  EXPECT_EQ(standing_of(program), "unverified");
  EXPECT_EQ(part("launches"), 5);
  EXPECT_EQ(part("kernels_ns"), add.value("total_ns", 0.0) + late.value("total_ns", 0.0));
  EXPECT_GT(std::min({part("transfers_ns"), part("builds_ns"), part("watching_ns")}), 0);
  EXPECT_NEAR(part("kernels_ns") + part("transfers_ns") + part("builds_ns") + part("rest_ns"),
              1e6 * program.at("metric").at("median").get<double>(), 10);
}

TEST(AppResults, EachArmSeesOnlyItsDevice) {
  for (const auto& [device, variant, line] : {std::tuple{"opencl:0", "default", "basic"},
                                              {"opencl:1", "default", "pthread"},
                                              {"opencl:1", "driver", "pthread"},
                                              {"opencl:1", "unwatched", "pthread"}}) {
    const AppRun app{
        Words{"--device", device, "--variant", variant} + subject_doing({"devices", "exit=1"}),
        {"POCL_DEVICES=pthread basic", "OCL_ICD_VENDORS=pocl.icd"}};
    const std::string name = app.result("").at("device").at("name");
    EXPECT_TRUE(name.starts_with(line)) << name;
    EXPECT_TRUE(
        mentions(app.errors, {"1 platform, 1 device, 1 in a context: " + name +
                              (variant == std::string{"driver"} ? " through gpx\n" : "\n")}));
  }
}

TEST(AppResults, WatchesAProgramThatOpensTheLoaderItself) {
  const AppRun app{both_arms() +
                   Words{"--", in_tree("libexec/gpx-tests/gpx-app-subject-dlopen"), "add"}};
  ASSERT_TRUE(exits_with(app, 0));
  EXPECT_EQ(app.result("add", 0).at("details").at("launches"), 3);
  EXPECT_EQ(app.result("add", 1).at("details").at("launches"), 3);
}

TEST(AppResults, AnUnwatchedArmHasOnlyTheProgramsTime) {
  const AppRun app{first_arm() + Words{"--variant", "default,unwatched"} + subject_doing({"add"})};
  ASSERT_TRUE(exits_with(app, 0));
  EXPECT_EQ(app.results.size(), 3U);
  EXPECT_GT(app.result("", 1).at("metric").at("median"), 0);
  EXPECT_FALSE(app.result("", 1).at("details").contains("kernels_ns"));
}

TEST(AppResults, ComeInEveryFormat) {
  const auto shown_as = [](const char* format) {
    const auto app = run("bin/gpx-run", Words{"--quick", "--format", format, "app"} + first_arm() +
                                            subject_doing({"add", "a,|b"}));
    EXPECT_TRUE(exits_with(app, 0));
    return app.output;
  };
  EXPECT_TRUE(mentions(shown_as("table"), {"gpx-app-subject add 'a,|b'", "transfers", "watching",
                                           "median us", "\nadd  ", "Unverified"}));
  EXPECT_TRUE(mentions(shown_as("markdown"), {"| transfers |", "| add |", "a,\\|b"}));
  const auto csv = shown_as("csv");
  EXPECT_EQ(std::ranges::count(csv, '\n'), 3) << csv;
  EXPECT_TRUE(mentions(csv, {"kernel=add"}));
}

/// The results with every figure of `kernel` on the driver's arm multiplied, and the others steady.
std::string with_steady_figures(Json file, const std::string& kernel, double factor) {
  for (auto& result : file.at("results")) {
    const bool is_changed =
        result.at("case").value("kernel", "") == kernel && result.at("variant") == "driver";
    for (auto& block : result.at("metric").at("blocks")) {
      block = is_changed ? factor : 1;
    }
  }
  return file.dump();
}

TEST(AppResults, GetVerdictsAndGoThroughGpxReportAndItsGate) {
  const Folder folder;
  const auto app = run("bin/gpx-run", Words{"--output", folder / "run.json", "app"} + both_arms() +
                                          subject_doing({"add", "slow"}));
  ASSERT_TRUE(exits_with(app, 0));
  const auto file = Json::parse(folder.read("run.json"));
  EXPECT_EQ(file.at("results").at(3).at("case").at("kernel"), "slow");
  EXPECT_EQ(file.at("comparisons").at(1).at("verdict"), "slower");

  const auto report = run("bin/gpx-report", {folder / "run.json", "--html", folder / "page.html"});
  EXPECT_TRUE(exits_with(report, 0));
  EXPECT_TRUE(mentions(report.output, {"builds", "ms gained", "\nslow ", ") slower"}));
  EXPECT_TRUE(
      mentions(folder.read("page.html"), {"<th>ms gained</th>", "<th>builds</th>",
                                          "<h2>Time by kernel", ">slow<", "class=\"slower\""}));

  const auto before = folder.write("before.json", with_steady_figures(file, "add", 1));
  const auto after = folder.write("after.json", with_steady_figures(file, "add", 2));
  const auto steady = run("bin/gpx-report", {before, before, "--fail-if-slower", "5"});
  EXPECT_TRUE(exits_with(steady, 0));
  EXPECT_TRUE(mentions(steady.output, {"whole program", "kernel=add", "kernel=slow"}));
  const auto slower = run("bin/gpx-report", {before, after, "--fail-if-slower", "5"});
  EXPECT_TRUE(exits_with(slower, 1));
  EXPECT_TRUE(mentions(slower.errors, {"kernel=add", "driver", "0.500x"}));
  EXPECT_EQ(std::ranges::count(slower.errors, '\n'), 1) << slower.errors;
}

}  // namespace
}  // namespace gpx::test

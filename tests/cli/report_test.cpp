#include "src/base/text.hpp"
#include "tests/cli/report/report_tool.hpp"

namespace gpx::test {
namespace {

TEST_F(ReportTool, PrintsWhatAllRowsShareOnce) {
  std::vector<json> sweep;
  for (const int tile : {8, 16, 32}) {
    sweep.push_back(
        with(result_of(std::to_string(tile), tile), {{"workload", "kernel"},
                                                     {"case",
                                                      {{"file", "tiled_matrix_product.cl"},
                                                       {"global", {1024, 1024}},
                                                       {"local", {tile, 8}},
                                                       {"TILE", tile}}}}));
  }
  auto later = sweep;
  later.back() = with(failed(later.back()), {{"reason", std::string(40, 'x')}});
  const auto text = gate(sweep, later).output;
  for (const auto* shared : {"kernel file=", "global=1024x1024", "GB/s"}) {
    EXPECT_NE(text.find(shared), std::string::npos) << shared;
    EXPECT_EQ(text.find(shared), text.rfind(shared)) << text;
  }
  EXPECT_TRUE(mentions(text, {"opencl:0 opencl-c tuned, in GB/s", "TILE=16 local=16x8"}));
  for (const auto& line : base::split(base::after(text, "\n"), '\n')) {
    EXPECT_LE(line.size(), 100) << line;
  }
}

TEST_F(ReportTool, AWideSweepGetsATableForEachArm) {
  std::vector<json> sweep;
  for (const int tile : {16, 32}) {
    for (const std::string backend : {"opencl", "hip"}) {
      sweep.push_back(
          with(result_of(backend + std::to_string(tile), tile), {{"workload", "kernel"},
                                                                 {"backend", backend},
                                                                 {"case",
                                                                  {{"-DTILE_M", tile},
                                                                   {"-DTILE_N", tile},
                                                                   {"-DTILE_K", tile},
                                                                   {"local", {tile, tile}}}}}));
    }
  }
  const auto text = gate(sweep, sweep).output;
  EXPECT_TRUE(mentions(text, {"kernel, hip:0 opencl-c tuned", "kernel, opencl:0 opencl-c tuned"}));
  for (const auto& line : base::split(text, '\n')) {
    EXPECT_TRUE(line.size() <= 100 || line.find(" against ") != std::string::npos) << line;
  }
}

TEST_F(ReportTool, ThePageShowsDoubtsAndTheBestCasesAmongItsVerdicts) {
  const json sweep{
      {"schema", 1},
      {"environment", {{"interrupted", true}}},
      {"results",
       {result_of("a", 100), result_of("b", 125),
        with(result_of("c", 800), {{"differs", true}, {"warnings", {"y is all NaN"}}})}},
      {"best_comparisons", {{{"baseline", 0}, {"candidate", 1}, {"speedup", 1.25}}}}};
  ASSERT_TRUE(exits_with(run("bin/gpx-report", {folder.write("sweep.json", sweep.dump()), "--html",
                                                folder / "page.html"}),
                         0));
  const auto page = folder.read("page.html");
  EXPECT_TRUE(mentions(page.substr(0, page.find("<h2>Results")),
                       {"interrupted", "1.250x", "y is all NaN", "output differs"}));
}

TEST_F(ReportTool, NamesStayText) {
  const std::string name = "<script>\"x\"|*y*";
  auto result = result_of(name, 1);
  result["device"]["name"] = result["variant"] = result["metric"]["unit"] = name;
  auto larger = result;
  larger["case"]["size"] = 8192;
  const auto output = run("bin/gpx-report", {file_of({result, larger}, name), "--html",
                                             folder / "page.html", "--format=markdown"});
  EXPECT_TRUE(mentions(output.output, {R"(\<script\>"x"\|\*y\*)"}));
  const auto page = folder.read("page.html");
  EXPECT_TRUE(mentions(
      page, {"&#60;script&#62;&#34;x", "Speed against size", "Distributions", "Environment"}));
  EXPECT_EQ(page.find("<script"), std::string::npos);
}

TEST_F(ReportTool, ShowsAResultWithNoNameAndNoCase) {
  auto blank = result_of("", 1234);
  blank["case"] = json::object();
  const auto shown = run("bin/gpx-report", {file_of({blank}), "--html", folder / "page.html"});
  EXPECT_TRUE(exits_with(shown, 0));
  EXPECT_TRUE(mentions(shown.output, {"1234"}));
}

TEST_F(ReportTool, ABadFileGetsOneLineAndNoPage) {
  const auto plain = result_of("a", 1);
  const json stray{{"baseline", 0}, {"candidate", 5}, {"speedup", 1}};
  auto negative = result_of("a", -1);
  auto best_failure = failed(result_of("a", 1));
  best_failure["best"] = true;
  const auto whole = folder.read(std::filesystem::path{file_of({result_of("a", 1)})}.filename());
  for (const auto& [file, cause] :
       {std::pair{folder.write("cut", whole.substr(0, 90)), "cut short"},
        {folder.write("empty", ""), "cut short"},
        {folder.write("foreign", "[1]"), "no result file"},
        {folder.write("newer", R"({"schema": 2})"), "schema 2, from a newer gpx"},
        {folder.write("deep", std::string(100'000, '[')), "32 levels"},
        {file_of({negative}), "result 0: its figures must be positive"},
        {file_of({best_failure}), "cannot be 'best'"},
        {file_of({json::object()}), "'id'"},
        {file_of({with(plain, {{"language", "sycl"}})}), "language 'sycl'"},
        {file_of({with(plain, {{"inputs", 3}})}), "'inputs' must be a list"},
        {file_of({with(plain, {{"inputs", {{{"bytes", -1}}}}})}), "'bytes'"},
        {file_of({with(plain, {{"warnings", "one"}})}), "'warnings' must be a list"},
        {file_of({with(plain, {{"rates", {negative["metric"]}}})}), "must be positive"},
        {file_of({with(plain, {{"differs", "yes"}})}), "must be boolean"},
        {folder.write("best", with(json::parse(whole), {{"best_comparisons", {stray}}}).dump()),
         "best comparison 0: it names no result"},
        {folder / "absent", "No such file"}}) {
    EXPECT_TRUE(fails_in_one_line(run("bin/gpx-report", {file, "--html", folder / "page.html"}), 2,
                                  {file, cause}));
  }
  EXPECT_FALSE(folder.names().contains("page.html"));
  const auto good = folder.write("good", "\xef\xbb\xbf" + whole + "\r\n");
  EXPECT_TRUE(exits_with(run("bin/gpx-report", {good}), 0));
  EXPECT_TRUE(
      fails_in_one_line(run("bin/gpx-report", {good, "--html", good}), 2, {"would replace"}));
  EXPECT_TRUE(fails_in_one_line(run("bin/gpx-report", {good, "--html", "-"}), 2, {"a page"}));
  EXPECT_TRUE(fails_in_one_line(run("bin/gpx-report", {good, good, "--fail-if-slower=x"}), 2,
                                {"percentage"}));
}

TEST_F(ReportTool, ReadsWhatRanksOfGpxRunWrite) {
  EXPECT_TRUE(exits_with(
      run("bin/gpx-run",
          {"dispatch", "--mode=queued", "--quick", "--output", folder / "{rank}-{local_rank}.json"},
          {"OMPI_COMM_WORLD_RANK=7", "SLURM_LOCALID=3"}),
      0));
  EXPECT_TRUE(
      mentions(run("bin/gpx-report", {folder / "7-3.json"}).output, {"mode=queued", " us "}));
}

}  // namespace
}  // namespace gpx::test

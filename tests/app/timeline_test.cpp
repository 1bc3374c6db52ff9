#include <map>

#include "src/base/text.hpp"
#include "tests/app/app_run.hpp"

namespace gpx::test {
namespace {

struct Timeline {
  explicit Timeline(const std::string& text) {
    std::map<int, std::string> track_names;
    std::map<int, double> ends;
    const auto file = Json::parse(text);
    for (const auto& event : file.at("traceEvents")) {
      const std::string name = event.at("name");
      if (name == "process_name") {
        arms.push_back(event.at("args").at("name"));
      } else if (name == "thread_name") {
        track_names[event.at("tid")] = event.at("args").at("name");
      } else {
        const int track = event.at("tid");
        const double start = event.at("ts");
        const std::string kind{base::before(track_names.at(track), " ")};
        EXPECT_EQ(event.at("ph"), "X");
        EXPECT_GE(start, kind == "queue" ? ends[track] - 0.002 : 0) << event;
        ends[track] = start + event.at("dur").get<double>();
        tracks[{event.at("pid"), kind + " " + name}].push_back(track);
      }
    }
  }

  std::vector<std::string> arms;
  /// The track of each slice, by its arm's number and a text such as "queue add".
  std::map<std::pair<int, std::string>, std::vector<int>> tracks;
};

TEST(AppTimeline, HasCallsQueuesAndArmsSideBySide) {
  const Folder folder;
  ASSERT_TRUE(exits_with(AppRun{both_arms() + Words{"--trace", folder / "trace.json"} +
                                subject_doing({"add", "two-queues"})},
                         0));
  Timeline timeline{folder.read("trace.json")};
  ASSERT_EQ(timeline.arms.size(), 2U);
  EXPECT_NE(timeline.arms[0], timeline.arms[1]);
  for (const int arm : {1, 2}) {
    const auto slices = [&](const char* text) { return timeline.tracks[{arm, text}]; };
    EXPECT_EQ(slices("thread clBuildProgram").size(), 1U);
    EXPECT_EQ(slices("thread clEnqueueNDRangeKernel").size(), 5U);
    EXPECT_EQ(slices("queue add").size(), 3U);
    EXPECT_EQ(slices("queue ReadBuffer").size(), 3U);
    ASSERT_EQ(slices("queue late").size(), 2U);
    EXPECT_NE(slices("queue late")[0], slices("queue late")[1]);
  }
}

TEST(AppTimeline, IsWholeAfterACrash) {
  const Folder folder;
  EXPECT_TRUE(exits_with(AppRun{first_arm() + Words{"--trace", folder / "trace.json"} +
                                subject_doing({"add", "crash"})},
                         3));
  EXPECT_EQ((Timeline{folder.read("trace.json")}.tracks[{1, "queue add"}].size()), 3U);
}

TEST(AppTimeline, APlaceThatCannotBeWrittenIsRefusedBeforeAnyRun) {
  const Folder folder;
  const AppRun app{Words{"--trace", folder / "no/trace.json"} + subject_doing({"say=hello"})};
  EXPECT_TRUE(fails_in_one_line(app, 2, {"trace.json"}));
}

}  // namespace
}  // namespace gpx::test

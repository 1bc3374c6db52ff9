#include <algorithm>
#include <atomic>
#include <random>

#include "tests/icd/support/images.hpp"
#include "tests/icd/support/program_test.hpp"

namespace gpx::test {
namespace {

using Releases = ProgramTest;

TEST_F(Releases, InAnyOrderTheWorkFinishesAndTheContextEnds) {
  const auto binary = binaries_of(shared_program()).at(0);
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const auto size = binary.size();
  for (unsigned seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(::testing::Message{} << "seed " << seed);
    auto own = make_context({device});
    std::atomic<bool> has_ended = false;
    check(clSetContextDestructorCallback(
        own, [](cl_context, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; },
        &has_ended));
    Program program{clCreateProgramWithBinary(own, 1, &device, &size, &bytes, nullptr, Gives{})};
    check(build(program));
    auto first = make_queue(own, device);
    auto second = make_queue(own, device, CL_QUEUE_PROFILING_ENABLE);
    auto whole = make_buffer(own, counting(8));
    auto part = make_sub_buffer(whole, 0, 4);
    auto image = make_image_2d(own, 2, Values(4));
    Sampler sampler{clCreateSamplerWithProperties(own, nullptr, Gives{})};
    auto add = make_kernel(program, "add", part, seed);
    auto gate = make_user_event(own);

    auto added = launch(first, add, 4, {gate});
    Values result(4);
    Event read;
    check(clEnqueueCopyBufferToImage(second, whole, image, 0, Xyz{}, Xyz{2, 2, 1}, 1,
                                     added.address(), nullptr));
    check(clEnqueueReadImage(second, image, CL_FALSE, Xyz{}, Xyz{2, 2, 1}, 0, 0, result.data(), 0,
                             nullptr, read.out()));

    const auto releasing = [](auto& handle) { return [&handle] { handle.reset(); }; };
    std::vector<std::function<void()>> steps{releasing(own),
                                             releasing(program),
                                             releasing(first),
                                             releasing(second),
                                             releasing(whole),
                                             releasing(part),
                                             releasing(image),
                                             releasing(sampler),
                                             releasing(add),
                                             releasing(added),
                                             [&] {
                                               check(clSetUserEventStatus(gate, CL_COMPLETE));
                                               gate.reset();
                                             }};
    std::ranges::shuffle(steps, std::mt19937{seed});
    for (const auto& step : steps) {
      step();
    }
    wait_for(read);
    EXPECT_EQ(result, counting(4, seed));
    read.reset();
    ASSERT_TRUE(eventually([&] { return has_ended.load(); }));
  }
}

TEST_F(Releases, AnObjectThatAnotherKeepsAliveCanBeAskedForAndUsed) {
  auto own = make_context({device});
  const auto buffer = make_buffer(own, {5});
  own.reset();
  auto* const kept = query(buffer, CL_MEM_CONTEXT).as<cl_context>();
  check(clRetainContext(kept));
  own = Context{kept};
  EXPECT_EQ(contents(make_queue(own, device), buffer), Values{5});

  auto program = from_binary(binaries_of(shared_program()).at(0));
  check(build(program));
  const auto add = make_kernel(program, "add");
  program.reset();
  EXPECT_NE(make_kernel(query(add, CL_KERNEL_PROGRAM).as<cl_program>(), "fold").get(), nullptr);
}

}  // namespace
}  // namespace gpx::test

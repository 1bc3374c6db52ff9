#include "tests/app/subject/work.hpp"

#include <malloc.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <functional>
#include <iostream>
#include <map>
#include <thread>

#include "tests/app/subject/kernels.hpp"
#include "tests/app/subject/session.hpp"

namespace subject {
namespace {

const Session& session() {
  static const Session one;
  return one;
}

cl_program plain_program() {
  static auto* const program = session().build(plain_kernels);
  return program;
}

template <class... Arguments>
cl_kernel plain(const char* name, const Arguments&... arguments) {
  return kernel_of(plain_program(), name, arguments...);
}

cl_mem ints(std::size_t count = items) {
  return session().counting<cl_int>(count);
}

cl_mem part_of(cl_mem whole, std::size_t first, std::size_t count) {
  const cl_buffer_region region{first * sizeof(cl_int), count * sizeof(cl_int)};
  cl_int status = CL_SUCCESS;
  auto* const part =
      CL(clCreateSubBuffer)(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  check(status);
  return part;
}

/// The hooks' own launches must leave no mark on the program's data.
void expect_at(cl_mem memory, std::size_t index, cl_int expected) {
  check(session().int_at(memory, index) == expected ? CL_SUCCESS : CL_INVALID_VALUE);
}

/// Some tens of milliseconds. The only GPU that this runs on is simulated.
cl_uint many_rounds() {
  return session().is_cpu ? 30'000'000 : 100'000;
}

void add() {
  auto* const sums = ints();
  for (int step = 1; step <= 3; ++step) {
    session().launch(plain("add", sums, step));
  }
  expect_at(sums, 10, 16);
}

void wrong() {
  auto* const doubled = ints();
  for (int round = 1; round <= 3; ++round) {
    session().launch(plain("wrong", ints(), doubled, round));
    session().launch(plain("downstream", ints(), doubled));
    expect_at(doubled, 17, session().is_gpx && round == 2 ? 1034 : 34);
  }
  session().launch(plain("wrong_lane", session().counting<cl_float>(4 * items)));
}

void on_new_memory() {
  // The allocator is likely to hand these bytes out again.
  const std::vector<cl_int> litter(items, getpid());
  check(CL(clReleaseMemObject)(session().buffer(items * sizeof(cl_int), litter.data())));
  auto* const fresh = session().buffer(items * sizeof(cl_int));
  session().launch(plain("on_new_memory", fresh, session().int_at(fresh, 20)));
}

void overlapping() {
  auto* const whole = ints(2048);
  session().launch(plain("overlapping", whole, part_of(whole, 1024, items)));
  expect_at(whole, 1, 1026);
}

/// Each queue writes a word of one buffer, and the first takes longer.
void two_queues() {
  auto* const words = ints();
  auto other = session();
  other.queue = other.new_queue();
  other.launch(plain("late", words, 0U, many_rounds() / 20), 1);
  check(CL(clFlush)(other.queue));
  session().launch(plain("late", words, 1U, many_rounds() / 30), 1);
  check(CL(clFinish)(other.queue));
  expect_at(words, 0, 1000);
  expect_at(words, 1, 1000);
}

void user_event() {
  auto* const sums = ints();
  auto* gate = CL(clCreateUserEvent)(session().context, nullptr);
  check(CL(clEnqueueNDRangeKernel)(session().queue, plain("held_back", sums), 1, nullptr, &items,
                                   nullptr, 1, &gate, nullptr));
  check(CL(clSetUserEventStatus)(gate, CL_COMPLETE));
  expect_at(sums, 1, 2);
}

void callback() {
  static auto* const sums = ints();
  static auto* const kernel = plain("in_callback", sums);
  static std::atomic<bool> has_launched{false};
  const auto launch = [](cl_event, cl_int, void*) {
    session().launch(kernel);
    has_launched = true;
  };
  auto* gate = CL(clCreateUserEvent)(session().context, nullptr);
  cl_event marker = nullptr;
  check(CL(clEnqueueMarkerWithWaitList)(session().queue, 1, &gate, &marker));
  check(CL(clSetEventCallback)(marker, CL_COMPLETE, launch, nullptr));
  check(CL(clSetUserEventStatus)(gate, CL_COMPLETE));
  check(CL(clFlush)(session().queue));
  while (!has_launched) {
    std::this_thread::yield();
  }
  expect_at(sums, 1, 2);
}

void tuned() {
  session().launch(plain("tuned", ints()));
  if (session().is_gpx) {
    session().launch(plain("tuned", ints()), items / 2);
    session().launch(plain("only_on_gpx", ints()));
  }
}

void images() {
  std::array<cl_uchar, 4 * items> pixels{};
  for (std::size_t index = 0; index < pixels.size(); ++index) {
    pixels[index] = static_cast<cl_uchar>(index);
  }
  const auto image = [](void* contents) {
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = shape.image_height = 8;
    cl_int status = CL_SUCCESS;
    auto* const made =
        CL(clCreateImage)(session().context, contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0,
                          &format, &shape, contents, &status);
    check(status);
    return made;
  };
  auto* const sampler = CL(clCreateSampler)(session().context, CL_TRUE, CL_ADDRESS_REPEAT,
                                            CL_FILTER_NEAREST, nullptr);
  auto* const program = session().build(image_kernels);
  session().launch(kernel_of(program, "shift", image(pixels.data()), sampler, image(nullptr)));
  session().launch(kernel_of(program, "wrong_pixel", image(nullptr)));
}

void launch_assorted(cl_program program) {
  struct Settings {
    cl_char tag;
    std::array<cl_char, 3> padding;
    cl_int scale;
    cl_float shift;
  };
  const std::array<Settings, 2> table{{{1, {}, 3, 0.5}, {2, {}, 7, 0.25}}};
  auto* const out = session().counting<cl_float>();
  for (int round = 1; round <= 2; ++round) {
    const std::size_t offset = 32;
    const std::size_t group = 16;
    auto* const kernel =
        kernel_of(program, "assorted", out, session().buffer(sizeof(table), table.data()), table[1],
                  LocalMemory{group * sizeof(cl_int)}, cl_mem{}, round);
    check(CL(clEnqueueNDRangeKernel)(session().queue, kernel, 1, &offset, &items, &group, 0,
                                     nullptr, nullptr));
  }
}

/// As `assorted`, but the header is a program.
void linked() {
  const auto from_text = [](const char* text) {
    return CL(clCreateProgramWithSource)(session().context, 1, &text, nullptr, nullptr);
  };
  auto* object = from_text(assorted_kernel);
  auto* header = from_text("#define BIAS 11\n");
  const char* name = "bias.h";
  check(CL(clCompileProgram)(object, 0, nullptr, "-DIS_GPX=0 -DSUM=3 -DWORDS=0", 1, &header, &name,
                             nullptr, nullptr));
  cl_int status = CL_SUCCESS;
  auto* const program =
      CL(clLinkProgram)(session().context, 0, nullptr, "", 1, &object, nullptr, nullptr, &status);
  check(status);
  launch_assorted(program);
}

/// Prints how far the heap grew after the first thousand launches.
void many(unsigned long launches) {
  const auto heap_bytes = [] {
    const auto heap = mallinfo2();
    return static_cast<long>(heap.uordblks + heap.hblkhd);
  };
  auto* const kernel = plain("add", ints(), 1);
  long before = 0;
  for (unsigned long done = 1; done <= launches; ++done) {
    session().launch(kernel);
    if (done % 100 == 0) {
      check(CL(clFinish)(session().queue));
    }
    before = done == 1000 ? heap_bytes() : before;
  }
  std::cout << "heap growth: " << heap_bytes() - before << '\n';
}

void list_devices() {
  cl_uint platforms = 0;
  cl_platform_id platform = nullptr;
  check(CL(clGetPlatformIDs)(1, &platform, &platforms));
  cl_uint devices = 0;
  check(CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &devices));
  auto* const context =
      CL(clCreateContextFromType)(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
  cl_uint in_context = 0;
  check(CL(clGetContextInfo)(context, CL_CONTEXT_NUM_DEVICES, sizeof(in_context), &in_context,
                             nullptr));
  std::array<char, 256> name{};
  check(CL(clGetDeviceInfo)(session().device, CL_DEVICE_NAME, name.size(), name.data(), nullptr));
  std::cout << platforms << " platform, " << devices << " device, " << in_context
            << " in a context: " << name.data() << (session().is_gpx ? " through gpx\n" : "\n");
}

}  // namespace

bool do_work(const std::string& name, const std::string& value) {
  const std::map<std::string, std::function<void()>> works{
      {"add", add},
      {"wrong", wrong},
      {"slow", [] { session().launch(plain("slow", ints(), many_rounds()), 1); }},
      {"unstable", [] { session().launch(plain("unstable", part_of(ints(), 0, 8), 8), 1); }},
      {"rounded",
       [] { session().launch(plain("rounded", session().counting<cl_float>(), ints(2 * items))); }},
      {"disguised", [] { session().launch(plain("disguised", ints())); }},
      {"new-memory", on_new_memory},
      {"overlapping", overlapping},
      {"two-queues", two_queues},
      {"user-event", user_event},
      {"callback", callback},
      {"tuned", tuned},
      {"images", images},
      {"assorted", [&] { launch_assorted(session().build(assorted_kernel, value)); }},
      {"linked", linked},
      {"many", [&] { many(std::stoul(value)); }},
      {"devices", list_devices}};
  if (!works.contains(name)) {
    return false;
  }
  works.at(name)();
  check(CL(clFinish)(session().queue));
  return true;
}

}  // namespace subject

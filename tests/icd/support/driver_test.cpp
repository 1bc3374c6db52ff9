#include "tests/icd/support/driver_test.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <stdexcept>
#include <thread>

namespace gpx::test {

const char* const shared_source = R"(
kernel void add(global uint* data, uint amount) { data[get_global_id(0)] += amount; }

// The result depends on the order of the launches.
kernel void fold(global uint* data, uint amount) {
  data[get_global_id(0)] = data[get_global_id(0)] * 3 + amount;
}

kernel void spin(global uint* data, uint rounds) {
  uint value = data[0];
  for (uint i = 0; i < rounds; ++i) value = value * value + i;
  data[0] = value;
}

kernel void copy(global const uint* from, global uint* to) {
  to[get_global_id(0)] = from ? from[get_global_id(0)] : 404;
}

kernel void reverse(global uint* data, local uint* scratch) {
  scratch[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void geometry(global uint* out) {
  atomic_inc(out);
  for (uint i = 0; i < 3; ++i) {
    if (get_global_id(i) + 1 != get_global_offset(i) + get_global_size(i)) return;
  }
  out[1] = get_work_dim();
  for (uint i = 0; i < 3; ++i) {
    out[2 + i] = get_global_id(i);
    out[5 + i] = get_local_size(i);
  }
}

kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed(global uint* out) {
  out[0] = get_local_size(0) * 10 + get_local_size(1);
}

typedef struct { char small; long large; } Pair;
kernel void kinds(global uint* restrict out, constant int* table, local volatile float* scratch,
                  Pair pair, uchar3 bytes, const global float4* vectors, unsigned short last) {
  scratch[0] = vectors[0].w;
  out[0] = table[1];
  out[1] = scratch[0];
  out[2] = pair.small;
  out[3] = pair.large >> 32;
  out[4] = bytes.z;
  out[5] = last;
}

kernel void say(int value) { printf("%s %d %.1f\n", "said", value, 0.5f); }
)";

namespace {

const char* const image_source = R"(
#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define Z (int)get_global_id(2)
#define INDEX (X + get_global_size(0) * (Y + get_global_size(1) * Z))
#define LOAD(kind, at) \
  kernel void load_##kind(read_only kind##_t image, global uchar4* pixels) { \
    pixels[INDEX] = convert_uchar4(read_imageui(image, at)); \
  }
#define STORE(kind, at) \
  kernel void store_##kind(write_only kind##_t image, global uchar4* pixels) { \
    write_imageui(image, at, convert_uint4(pixels[INDEX])); \
  }
#define BOTH(kind, at) LOAD(kind, at) STORE(kind, at)

BOTH(image1d, X)
BOTH(image1d_buffer, X)
BOTH(image1d_array, (int2)(X, Z))
BOTH(image2d, (int2)(X, Y))
BOTH(image2d_array, (int4)(X, Y, Z, 0))
LOAD(image3d, (int4)(X, Y, Z, 0))
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
STORE(image3d, (int4)(X, Y, Z, 0))
#endif

kernel void sample(read_only image2d_t image, sampler_t sampler, float x, global float* out) {
  *out = read_imagef(image, sampler, (float2)(x, 0.5f)).x;
}
)";

cl_program lasting_program(const char* source) {
  const auto program = build_program(shared_context(), source, "-cl-kernel-arg-info");
  check(clRetainProgram(program));
  return program;
}

cl_uint length_of(const Events& events) {
  return static_cast<cl_uint>(events.size());
}

const cl_event* list_of(const Events& events) {
  return events.empty() ? nullptr : events.data();
}

}  // namespace

cl_platform_id the_platform() {
  cl_platform_id platform = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  return platform;
}

const Devices& all_devices() {
  static const auto devices = [] {
    cl_uint count = 0;
    check(clGetDeviceIDs(the_platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count));
    Devices found(count);
    check(clGetDeviceIDs(the_platform(), CL_DEVICE_TYPE_ALL, count, found.data(), nullptr));
    return found;
  }();
  return devices;
}

cl_context shared_context() {
  static auto* const context =
      clCreateContext(nullptr, 1, all_devices().data(), nullptr, nullptr, Gives{});
  return context;
}

cl_program shared_program() {
  static auto* const program = lasting_program(shared_source);
  return program;
}

cl_program image_program() {
  static auto* const program = lasting_program(image_source);
  return program;
}

Context make_context(const Devices& devices) {
  return Context{clCreateContext(nullptr, static_cast<cl_uint>(devices.size()), devices.data(),
                                 nullptr, nullptr, Gives{})};
}

Queue make_queue(cl_context context, cl_device_id device, cl_command_queue_properties flags) {
  return Queue{clCreateCommandQueue(context, device, flags, Gives{})};
}

Memory make_buffer(cl_context context, Values values, cl_mem_flags flags) {
  return Memory{clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR,
                               values.size() * sizeof(cl_uint), values.data(), Gives{})};
}

Memory make_sub_buffer(cl_mem parent, std::size_t first, std::size_t count, cl_mem_flags flags) {
  const cl_buffer_region region{first * sizeof(cl_uint), count * sizeof(cl_uint)};
  return Memory{clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, Gives{})};
}

Event make_user_event(cl_context context) {
  return Event{clCreateUserEvent(context, Gives{})};
}

Program make_program(cl_context context, const std::string& source) {
  const char* text = source.c_str();
  return Program{clCreateProgramWithSource(context, 1, &text, nullptr, Gives{})};
}

Program build_program(cl_context context, const std::string& source, const char* options) {
  auto program = make_program(context, source);
  const cl_int status = clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    auto* const device = query(context, CL_CONTEXT_DEVICES).list<cl_device_id>().front();
    throw std::runtime_error{query_build(program, device, CL_PROGRAM_BUILD_LOG).text()};
  }
  check(status);
  return program;
}

Event launch(cl_command_queue queue, cl_kernel kernel, std::size_t items, const Events& waits) {
  Event event;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, length_of(waits),
                               list_of(waits), event.out()));
  return event;
}

Event marker(cl_command_queue queue, const Events& waits) {
  Event event;
  check(clEnqueueMarkerWithWaitList(queue, length_of(waits), list_of(waits), event.out()));
  return event;
}

void wait_for(cl_event event) {
  check(clWaitForEvents(1, &event));
}

cl_int status_of(cl_event event) {
  return query(event, CL_EVENT_COMMAND_EXECUTION_STATUS).as<cl_int>();
}

Values contents(cl_command_queue queue, cl_mem buffer) {
  const auto size = query(buffer, CL_MEM_SIZE).as<std::size_t>();
  Values values(size / sizeof(cl_uint));
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, values.data(), 0, nullptr, nullptr));
  return values;
}

Values counting(std::size_t count, cl_uint first) {
  Values values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

std::size_t sub_buffer_step() {
  cl_uint bits = 0;
  for (auto* const device : all_devices()) {
    bits = std::max(bits, query(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN).as<cl_uint>());
  }
  return bits / 32;
}

bool has_extension(cl_device_id device, const std::string& name) {
  return query(device, CL_DEVICE_EXTENSIONS).words().contains(name);
}

bool is_on_pocl(cl_device_id device) {
  return (query(device, CL_DEVICE_TYPE).as<cl_device_type>() & CL_DEVICE_TYPE_CPU) != 0;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return true;
}

void pause_briefly() {
  std::this_thread::sleep_for(std::chrono::milliseconds{30});
}

}  // namespace gpx::test

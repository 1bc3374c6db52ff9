
#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

using Contexts = DriverTest;
using Queues = DriverTest;
using ContextProperties = std::vector<cl_context_properties>;
using QueueProperties = std::vector<cl_queue_properties>;

cl_context_properties platform_property() {
  return reinterpret_cast<cl_context_properties>(the_platform());
}

TEST_F(Contexts, RememberTheirDevicesAndProperties) {
  const ContextProperties properties{CL_CONTEXT_PLATFORM, platform_property(), 0};
  const Devices twice{device, device};
  const Context made{
      clCreateContext(properties.data(), 2, twice.data(), nullptr, nullptr, Gives{})};
  EXPECT_EQ(query(made, CL_CONTEXT_NUM_DEVICES).as<cl_uint>(), 1U);
  EXPECT_EQ(query(made, CL_CONTEXT_DEVICES).as<cl_device_id>(), device);
  EXPECT_EQ(query(made, CL_CONTEXT_PROPERTIES).list<cl_context_properties>(), properties);
  EXPECT_EQ(query(context, CL_CONTEXT_PROPERTIES).bytes(), "");
  check(clRetainContext(made));
  EXPECT_EQ(query(made, CL_CONTEXT_REFERENCE_COUNT).as<cl_uint>(), 2U);
  check(clReleaseContext(made));
  expect_code(CL_INVALID_VALUE, query(made, CL_DEVICE_NAME).status());
}

TEST_F(Contexts, AreMadeFromAType) {
  const ContextProperties properties{CL_CONTEXT_PLATFORM, platform_property(), 0};
  const Context all{
      clCreateContextFromType(properties.data(), CL_DEVICE_TYPE_ALL, nullptr, nullptr, Gives{})};
  EXPECT_EQ(query(all, CL_CONTEXT_DEVICES).list<cl_device_id>(), all_devices());
  expect_null(clCreateContextFromType(properties.data(), CL_DEVICE_TYPE_CUSTOM, nullptr, nullptr,
                                      Gives{CL_DEVICE_NOT_FOUND}));
  expect_null(clCreateContextFromType(properties.data(), 1 << 20, nullptr, nullptr,
                                      Gives{CL_INVALID_DEVICE_TYPE}));
}

TEST_F(Contexts, RefuseBadArguments) {
  const auto platform = platform_property();
  for (const auto& properties :
       {ContextProperties{0x7777, 1, 0},
        ContextProperties{CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform, 0}}) {
    expect_null(clCreateContext(properties.data(), 1, &device, nullptr, nullptr,
                                Gives{CL_INVALID_PROPERTY}));
  }
  const ContextProperties good{CL_CONTEXT_PLATFORM, platform, 0};
  expect_null(clCreateContext(good.data(), 0, &device, nullptr, nullptr, Gives{CL_INVALID_VALUE}));
  expect_null(clCreateContext(good.data(), 1, nullptr, nullptr, nullptr, Gives{CL_INVALID_VALUE}));
  expect_null(clCreateContext(good.data(), 1, &device, nullptr, this, Gives{CL_INVALID_VALUE}));
}

TEST_F(Queues, RememberHowTheyWereMade) {
  const QueueProperties properties{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  const Queue made{clCreateCommandQueueWithProperties(context, device, properties.data(), Gives{})};
  EXPECT_EQ(query(made, CL_QUEUE_CONTEXT).as<cl_context>(), context);
  EXPECT_EQ(query(made, CL_QUEUE_DEVICE).as<cl_device_id>(), device);
  EXPECT_EQ(query(made, CL_QUEUE_REFERENCE_COUNT).as<cl_uint>(), 1U);
  EXPECT_EQ(query(made, CL_QUEUE_PROPERTIES).as<cl_bitfield>(), properties[1]);
  EXPECT_EQ(query(made, CL_QUEUE_PROPERTIES_ARRAY).list<cl_queue_properties>(), properties);

  const Queue plain{clCreateCommandQueueWithProperties(context, device, nullptr, Gives{})};
  EXPECT_EQ(query(plain, CL_QUEUE_PROPERTIES).as<cl_bitfield>(), 0U);
  EXPECT_EQ(query(plain, CL_QUEUE_PROPERTIES_ARRAY).bytes(), "");
  EXPECT_EQ(query(queue, CL_QUEUE_PROPERTIES_ARRAY).bytes(), "");
  expect_code(CL_INVALID_VALUE, query(made, CL_DEVICE_NAME).status());
}

TEST_F(Queues, RefuseUnknownProperties) {
  expect_null(clCreateCommandQueue(context, device, 1 << 20, Gives{CL_INVALID_VALUE}));
  for (const auto& properties :
       {QueueProperties{0x7777, 1, 0}, QueueProperties{CL_QUEUE_PROPERTIES, 1 << 20, 0}}) {
    expect_null(clCreateCommandQueueWithProperties(context, device, properties.data(),
                                                   Gives{CL_INVALID_VALUE}));
  }
}

}  // namespace
}  // namespace gpx::test

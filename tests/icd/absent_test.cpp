
#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

/// What is optional in OpenCL 3.0 and left out must say so, as the specification's appendix H asks.
class Absent : public DriverTest {
 protected:
  template <typename T>
  void expect_zero(const Values& names) const {
    for (const cl_uint name : names) {
      EXPECT_EQ(query(device, name).template as<T>(), 0U) << "query 0x" << std::hex << name;
    }
  }

  const cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(the_platform());
  Memory buffer = make_buffer(context, {0});
};

TEST_F(Absent, NoSlotOfTheDispatchTableIsNull) {
  std::array<void*, sizeof(table) / sizeof(void*)> slots{};
  std::memcpy(static_cast<void*>(slots.data()), &table, sizeof(table));
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    EXPECT_NE(slots.at(slot), nullptr) << "slot " << slot;
  }
  expect_null(clGetExtensionFunctionAddressForPlatform(the_platform(), "clNoSuchCallEXT"));
  expect_null(table.clGetExtensionFunctionAddressForPlatform(the_platform(), nullptr));
}

TEST_F(Absent, SharedVirtualMemory) {
  expect_zero<cl_bitfield>({CL_DEVICE_SVM_CAPABILITIES});
  EXPECT_EQ(query(buffer, CL_MEM_USES_SVM_POINTER).as<cl_bool>(), 0U);
  ASSERT_EQ(clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0), nullptr);
  clSVMFree(context, nullptr);

  Values host(2);
  void* pointer = host.data();
  const void* constant = pointer;
  const auto add = kernel("add");
  for (const cl_int status :
       {clEnqueueSVMFree(queue, 1, &pointer, nullptr, nullptr, 0, nullptr, nullptr),
        clEnqueueSVMMemcpy(queue, CL_TRUE, pointer, &host[1], 4, 0, nullptr, nullptr),
        clEnqueueSVMMemFill(queue, pointer, &host[1], 4, 4, 0, nullptr, nullptr),
        clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, pointer, 4, 0, nullptr, nullptr),
        clEnqueueSVMUnmap(queue, pointer, 0, nullptr, nullptr),
        clEnqueueSVMMigrateMem(queue, 1, &constant, nullptr, 0, 0, nullptr, nullptr),
        clSetKernelArgSVMPointer(add, 0, pointer),
        clSetKernelExecInfo(add, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(pointer),
                            static_cast<void*>(&pointer))}) {
    expect_code(CL_INVALID_OPERATION, status);
  }
}

TEST_F(Absent, IntermediateLanguages) {
  EXPECT_EQ(query(device, CL_DEVICE_IL_VERSION).text(), "");
  EXPECT_EQ(query(device, CL_DEVICE_ILS_WITH_VERSION).bytes(), "");
  EXPECT_EQ(query(shared_program(), CL_PROGRAM_IL).bytes(), "");
  for (const auto* name : {"cl_khr_il_program", "cl_khr_spir"}) {
    EXPECT_FALSE(has_extension(device, name)) << name;
  }
  const Values module{0x07230203, 0x10000, 0, 1, 0};
  expect_null(clCreateProgramWithIL(context, module.data(), 20, Gives{CL_INVALID_OPERATION}));
  expect_code(CL_INVALID_OPERATION,
              clSetProgramSpecializationConstant(shared_program(), 0, 4, module.data()));
}

TEST_F(Absent, Pipes) {
  expect_zero<cl_uint>({CL_DEVICE_PIPE_SUPPORT, CL_DEVICE_MAX_PIPE_ARGS,
                        CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, CL_DEVICE_PIPE_MAX_PACKET_SIZE});
  expect_null(clCreatePipe(context, 0, 4, 4, nullptr, Gives{CL_INVALID_OPERATION}));
  std::size_t size = 0;
  expect_code(CL_INVALID_MEM_OBJECT, clGetPipeInfo(buffer, CL_PIPE_PACKET_SIZE, 0, nullptr, &size));
}

TEST_F(Absent, QueuesOnTheDevice) {
  expect_zero<cl_bitfield>(
      {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES});
  expect_zero<cl_uint>({CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE,
                        CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, CL_DEVICE_MAX_ON_DEVICE_QUEUES,
                        CL_DEVICE_MAX_ON_DEVICE_EVENTS});
  const std::array<cl_queue_properties, 3> on_device{
      CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  expect_null(clCreateCommandQueueWithProperties(context, device, on_device.data(),
                                                 Gives{CL_INVALID_QUEUE_PROPERTIES}));
  expect_code(CL_INVALID_OPERATION, clSetDefaultDeviceCommandQueue(context, device, queue));
  expect_code(CL_INVALID_COMMAND_QUEUE, query(queue, CL_QUEUE_SIZE).status());
  expect_null(query(queue, CL_QUEUE_DEVICE_DEFAULT).as<cl_command_queue>());
}

TEST_F(Absent, OutOfOrderQueues) {
  EXPECT_EQ(query(device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES).as<cl_bitfield>(),
            cl_bitfield{CL_QUEUE_PROFILING_ENABLE});
  expect_null(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                   Gives{CL_INVALID_QUEUE_PROPERTIES}));
}

TEST_F(Absent, SubDevices) {
  expect_zero<cl_uint>({CL_DEVICE_PARTITION_MAX_SUB_DEVICES});
  expect_zero<cl_bitfield>({CL_DEVICE_PARTITION_AFFINITY_DOMAIN, CL_DEVICE_PARTITION_PROPERTIES});
  EXPECT_EQ(query(device, CL_DEVICE_PARTITION_TYPE).bytes().find_first_not_of('\0'),
            std::string::npos);
  const std::array<cl_device_partition_property, 3> equally{CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  cl_uint count = 0;
  expect_code(CL_INVALID_VALUE, clCreateSubDevices(device, equally.data(), 0, nullptr, &count));
}

TEST_F(Absent, NativeAndBuiltInKernels) {
  EXPECT_EQ(query(device, CL_DEVICE_EXECUTION_CAPABILITIES).as<cl_bitfield>(),
            cl_bitfield{CL_EXEC_KERNEL});
  expect_code(CL_INVALID_OPERATION,
              clEnqueueNativeKernel(
                  queue, [](void*) {}, nullptr, 0, 0, nullptr, nullptr, 0, nullptr, nullptr));
  expect_null(
      clCreateProgramWithBuiltInKernels(context, 1, &device, "none", Gives{CL_INVALID_VALUE}));
}

TEST_F(Absent, HostTimers) {
  EXPECT_EQ(query(the_platform(), CL_PLATFORM_HOST_TIMER_RESOLUTION).as<cl_ulong>(), 0U);
  cl_ulong time = 0;
  expect_code(CL_INVALID_OPERATION, clGetHostTimer(device, &time));
  expect_code(CL_INVALID_OPERATION, clGetDeviceAndHostTimer(device, &time, &time));
}

TEST_F(Absent, ConstructorsOfGlobalVariables) {
  for (const cl_uint name :
       Values{CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT}) {
    EXPECT_EQ(query(shared_program(), name).as<cl_bool>(), 0U);
  }
  expect_code(CL_INVALID_OPERATION,
              clSetProgramReleaseCallback(shared_program(), [](cl_program, void*) {}, nullptr));
}

TEST_F(Absent, SharingWithGraphics) {
  EXPECT_FALSE(has_extension(device, "cl_khr_gl_sharing"));
  // With the extensions absent, the specification names no code: any error will do.
  std::array<cl_int, 7> statuses{};
  expect_null(table.clCreateFromGLBuffer(context, 0, 1, statuses.data()));
  expect_null(table.clCreateFromGLTexture(context, 0, 0, 0, 1, &statuses[1]));
  expect_null(table.clCreateFromGLRenderbuffer(context, 0, 1, &statuses[2]));
  expect_null(table.clCreateEventFromGLsyncKHR(context, nullptr, &statuses[3]));
  expect_null(table.clCreateFromEGLImageKHR(context, nullptr, nullptr, 0, nullptr, &statuses[4]));
  statuses[5] = table.clGetGLObjectInfo(buffer, nullptr, nullptr);
  statuses[6] = table.clEnqueueAcquireGLObjects(queue, 1, buffer.address(), 0, nullptr, nullptr);
  for (const cl_int status : statuses) {
    EXPECT_LT(status, 0);
  }
}

}  // namespace
}  // namespace gpx::test

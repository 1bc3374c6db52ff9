#include <dlfcn.h>
#include <nlohmann/json.hpp>

#include <gpx/gpx.hpp>

#include "tests/faults/as_amd.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

TEST(AmdTools, InfoShowsAmdsAttributes) {
  const auto device = json::parse(run("bin/gpx-info", {"--format=json"}, as_amd()).output)
                          .at("backends")
                          .at(0)
                          .at("devices")
                          .at(0);
  EXPECT_EQ(device.at("vendor"), "amd");
  EXPECT_EQ(device.at("architecture"), "gfx942:sramecc+:xnack-");
  EXPECT_EQ(device.at("pci_address"), "c1:00.0");
  EXPECT_EQ(device.at("subgroup_size"), 64);
  EXPECT_EQ(device.at("emulates_images"), true);
  EXPECT_EQ(device.at("properties").at("CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD"), 4);
  EXPECT_EQ(device["properties"].at("CL_DEVICE_GLOBAL_FREE_MEMORY_AMD"), (json{4096, 1024}));
}

TEST(AmdTools, ResultsSayWhenImagesAreEmulated) {
  const auto result =
      run("bin/gpx-run", {"sha256", "--backend=opencl", "--quick", "--messages=1", "--format=json"},
          as_amd());
  EXPECT_EQ(json::parse(result.output).at("results").at(0).at("details").at("emulates_images"),
            true);
}

TEST(AmdTools, AFillKernelThatDoesNotBuildIsNamedInTheResult) {
  auto environment = as_amd("clBuildProgram:1:-11");
  environment.emplace_back("GPX_CACHE_SIZE=0");
  const auto output =
      run("bin/gpx-run", {"image-fill", "--variant=kernel", "--size=8", "--quick", "--format=json"},
          environment);
  const auto result = json::parse(output.output).at("results").at(0);
  EXPECT_EQ(result.at("details").at("fill"), "the runtime's buffer fill");
  EXPECT_TRUE(mentions(result.at("warnings").at(0), {"in place of", "does not build"}));
  EXPECT_TRUE(mentions(output.errors, {"Warning", "does not build"}));
}

TEST(AmdTools, TheLayerHasTheEntryPointsOfEveryLoader) {
  void* layer = dlopen(in_tree("libexec/gpx-tests/libgpx-opencl-layer.so").c_str(), RTLD_NOW);
  ASSERT_NE(layer, nullptr) << dlerror();
  for (const auto* name : {"clInitLayer", "clInitLayerWithProperties", "clDeinitLayer"}) {
    EXPECT_NE(dlsym(layer, name), nullptr) << name;
  }
}

TEST(AmdTools, InfoSurvivesADriverThatFailsOrCrashes) {
  EXPECT_TRUE(mentions(run("bin/gpx-info", {}, as_amd("clGetDeviceIDs:1:0")).output,
                       {"opencl: listing its devices was ended by signal 9", "hip"}));
  EXPECT_TRUE(mentions(run("bin/gpx-info", {}, as_amd("clGetDeviceIDs:1:-1")).output,
                       {"offers no device", "CL_DEVICE_NOT_FOUND", "POCL_CACHE_DIR"}));
  EXPECT_TRUE(mentions(run("bin/gpx-info", {}, as_amd("clCreateContext:1:-2")).output,
                       {"opencl:0 cannot be opened", "CL_DEVICE_NOT_AVAILABLE"}));
}

TEST(Pocl, AFolderThatCannotBeWrittenIsNamed) {
  const Folder folder;
  const auto file = folder.write("k.cl", "kernel void k(int n) {}");
  for (const auto& environment :
       {Words{"POCL_CACHE_DIR=/proc/sys"}, Words{"XDG_CACHE_HOME=/proc/sys", "HOME=/proc/sys"}}) {
    const auto result = run("bin/gpx-cc", {file, "--target", "opencl:cpu"}, environment);
    EXPECT_NE(result.status.code, 0);
    EXPECT_TRUE(mentions(result.errors, {"POCL_CACHE_DIR"}));
  }
}

TEST(AmdTools, CcDoesNotBlameAKernelForAnOfflineDeviceThatBuildsNothing) {
  const Folder folder;
  const auto build_for = [&](const char* architecture, const char* text) {
    return run("bin/gpx-cc", {folder.write("k.cl", text), "--target", "opencl-offline"},
               as_amd("", architecture));
  };
  const auto unknown = build_for("gfx940", "kernel void k(int n) {}");
  EXPECT_TRUE(exits_with(unknown, 77));
  EXPECT_TRUE(mentions(unknown.errors, {"lists gfx940, but builds no kernel"}));
  EXPECT_TRUE(exits_with(build_for("gfx9-generic", "kernel void k(int n) {}"), 77));
  EXPECT_TRUE(exits_with(build_for("gfx942", "kernel void k(int n) { wrong; }"), 2));
}

TEST(AmdTools, CcBuildsForOfflineDevicesWhereThereAreAny) {
  const Folder folder;
  const auto file = folder.write("k.cl", "kernel void k(global int* x) { *x = 1; }");
  EXPECT_TRUE(exits_with(
      run("bin/gpx-cc", {file, "--target", "opencl-offline", "-o", folder / "k.gpx"}, as_amd()),
      0));
  EXPECT_EQ(Bundle::from_file(folder / "k.gpx").targets(), Words{"opencl:gfx942:sramecc+:xnack-"});
  GPX_EXPECT_ERROR(unsupported, open_device("opencl:cpu").load(Bundle::from_file(folder / "k.gpx")),
                   "no code for opencl:", "it has opencl:gfx942");

  const auto some = run(
      "bin/gpx-cc", {file, "--target", "opencl-offline:gfx600,opencl-offline:gfx942"}, as_amd());
  EXPECT_TRUE(exits_with(some, 77));
  EXPECT_TRUE(mentions(some.errors + some.output,
                       {"no offline device 'gfx600'", "opencl-offline:gfx942  k"}));
  EXPECT_TRUE(
      exits_with(run("bin/gpx-cc", {file, "--target", "opencl"}, as_amd("clBuildProgram:1:0")), 3));
  // CL_INVALID_COMPILER_OPTIONS is the user's mistake.
  EXPECT_TRUE(exits_with(
      run("bin/gpx-cc", {file, "--target", "opencl"}, as_amd("clBuildProgram:1:-66")), 2));
}

}  // namespace
}  // namespace gpx::test

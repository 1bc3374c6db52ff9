// opencv OPERATION: applies it to a UMat and to a Mat. Exits with 1 unless the first ran on OpenCL,
// and the results are within one level of each other.

#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>
#include <opencv2/core/opencl/runtime/opencl_core.hpp>
#include <opencv2/imgproc.hpp>

#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <utility>

namespace {

using In = cv::InputArray;
using Out = cv::OutputArray;

struct Operation {
  int input_type;
  std::function<void(In, Out)> apply;
};

const cv::Matx23d shear{1, 0.25, -8, 0, 1, 4};

const std::map<std::string, Operation> operations{
    {"gray", {CV_8UC3, [](In in, Out out) { cv::cvtColor(in, out, cv::COLOR_BGR2GRAY); }}},
    {"blur", {CV_32FC1, [](In in, Out out) { cv::GaussianBlur(in, out, {7, 7}, 1.5); }}},
    {"sobel", {CV_8UC1, [](In in, Out out) { cv::Sobel(in, out, CV_32F, 1, 0); }}},
    {"resize", {CV_8UC4, [](In in, Out out) { cv::resize(in, out, {200, 150}); }}},
    {"warp", {CV_32FC1, [](In in, Out out) { cv::warpAffine(in, out, shear, in.size()); }}},
    {"median", {CV_8UC1, [](In in, Out out) { cv::medianBlur(in, out, 3); }}},
    {"erode", {CV_8UC1, [](In in, Out out) { cv::erode(in, out, cv::Mat{}); }}},
    {"equalize", {CV_8UC1, [](In in, Out out) { cv::equalizeHist(in, out); }}},
    {"integral", {CV_8UC1, [](In in, Out out) { cv::integral(in, out); }}},
    {"gemm", {CV_32FC1, [](In in, Out out) { cv::gemm(in, in, 0.001, cv::noArray(), 0, out); }}},
};

int launches = 0;

/// OpenCV falls back to the CPU in silence. It calls OpenCL through pointers that it exports.
void count_launches() {
  static auto launch = clEnqueueNDRangeKernel_pfn;
  static const auto counted = static_cast<decltype(launch)>([](auto... arguments) {
    ++launches;
    return launch(arguments...);
  });
  // The first call through a pointer looks up the function and stores it there.
  launch(nullptr, nullptr, 0, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  launch = std::exchange(clEnqueueNDRangeKernel_pfn, counted);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || !operations.contains(argv[1])) {
    std::cerr << "usage: opencv OPERATION\n";
    return 2;
  }
  const auto& [input_type, apply] = operations.at(argv[1]);
  cv::Mat input(256, 256, input_type);
  cv::randu(input, cv::Scalar::all(0), cv::Scalar::all(200));
  cv::Mat expected;
  apply(input, expected);

  count_launches();
  const cv::UMat device_input = input.getUMat(cv::ACCESS_READ);
  cv::UMat actual;
  apply(device_input, actual);
  if (launches == 0) {
    std::cout << "it ran on the CPU\n";
    return 1;
  }
  const double error = cv::norm(actual.getMat(cv::ACCESS_READ), expected, cv::NORM_INF);
  const bool agrees = error <= 1 && cv::checkRange(actual.getMat(cv::ACCESS_READ));
  std::cout << (agrees ? "agrees" : "differs") << " on " << cv::ocl::Device::getDefault().name()
            << " after " << launches << " launches: the largest error is " << error << '\n';
  return agrees ? 0 : 1;
}

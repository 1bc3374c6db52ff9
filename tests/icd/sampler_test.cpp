#include <bit>

#include "tests/icd/support/images.hpp"

namespace gpx::test {
namespace {

class Samplers : public DriverTest {
 protected:
  /// Samples a row of four pixels: 10, 20, 30 and 40.
  [[nodiscard]] float sample(cl_bool normalized, cl_addressing_mode addressing,
                             cl_filter_mode filter, float x) const {
    Values row;
    for (const float value : {10.0F, 20.0F, 30.0F, 40.0F}) {
      row.push_back(std::bit_cast<cl_uint>(value));
    }
    const auto image = make_image_2d(context, 4, row, {CL_R, CL_FLOAT});
    const Sampler sampler{clCreateSampler(context, normalized, addressing, filter, Gives{})};
    const auto out = make_buffer(context, {1});
    launch(queue, make_kernel(image_program(), "sample", image, sampler, x, out), 1);
    return std::bit_cast<float>(contents(queue, out).front());
  }
};

TEST_F(Samplers, AddressAndFilterAsTheyWereTold) {
  EXPECT_EQ(sample(CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, 2.5F), 30);
  EXPECT_EQ(sample(CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, 9), 40);
  EXPECT_EQ(sample(CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, 9), 0);
  EXPECT_EQ(sample(CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, 1.375F), 20);
  EXPECT_EQ(sample(CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST, 1.375F), 30);
  EXPECT_NEAR(sample(CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, 1), 15, 0.1);
}

TEST_F(Samplers, DescribeThemselvesAndHaveDefaults) {
  const std::vector<cl_sampler_properties> properties{CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  const Sampler sampler{clCreateSamplerWithProperties(context, properties.data(), Gives{})};
  EXPECT_EQ(query(sampler, CL_SAMPLER_CONTEXT).as<cl_context>(), context);
  EXPECT_EQ(query(sampler, CL_SAMPLER_REFERENCE_COUNT).as<cl_uint>(), 1U);
  EXPECT_EQ(query(sampler, CL_SAMPLER_NORMALIZED_COORDS).as<cl_int>(), CL_TRUE);
  EXPECT_EQ(query(sampler, CL_SAMPLER_ADDRESSING_MODE).as<cl_int>(), CL_ADDRESS_CLAMP);
  EXPECT_EQ(query(sampler, CL_SAMPLER_FILTER_MODE).as<cl_int>(), CL_FILTER_LINEAR);
  EXPECT_EQ(query(sampler, CL_SAMPLER_PROPERTIES).list<cl_sampler_properties>(), properties);

  const Sampler plain{clCreateSamplerWithProperties(context, nullptr, Gives{})};
  EXPECT_EQ(query(plain, CL_SAMPLER_FILTER_MODE).as<cl_int>(), CL_FILTER_NEAREST);
  EXPECT_EQ(query(plain, CL_SAMPLER_PROPERTIES).bytes(), "");
}

TEST_F(Samplers, RefuseBadModes) {
  expect_null(
      clCreateSampler(context, CL_TRUE, 0x7777, CL_FILTER_NEAREST, Gives{CL_INVALID_VALUE}));
  expect_null(clCreateSampler(context, CL_TRUE, CL_ADDRESS_CLAMP, 0x7777, Gives{CL_INVALID_VALUE}));
  using Properties = std::vector<cl_sampler_properties>;
  for (const auto& properties :
       {Properties{0x7777, 1, 0}, Properties{CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR,
                                             CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0}}) {
    expect_null(clCreateSamplerWithProperties(context, properties.data(), Gives{CL_INVALID_VALUE}));
  }
}

}  // namespace
}  // namespace gpx::test

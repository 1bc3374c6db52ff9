#include "backends/opencl/program/samplers.hpp"

#include <gtest/gtest.h>

namespace gpx::opencl {
namespace {

TEST(Samplers, OnlyThoseAtProgramScopeBecomeConstant) {
  const auto rewritten = [](const char* text) { return with_constant_samplers({.text = text}); };
  EXPECT_EQ(rewritten("static const sampler_t a = 1, b = 2; sampler_t c = 3;"),
            "static const __constant sampler_t a = 1, b = 2; __constant sampler_t c = 3;");
  EXPECT_TRUE(rewritten("#if A\nvoid f(int a) {\n#else\nvoid f() {\n#endif\n}\nsampler_t s = 1;")
                  .ends_with("__constant sampler_t s = 1;"));
  EXPECT_EQ(rewritten("extern \"C\" {\nsampler_t a = 1;\n}\nvoid f() { sampler_t b = 1; }"),
            "extern \"C\" {\n__constant sampler_t a = 1;\n}\nvoid f() { sampler_t b = 1; }");
  EXPECT_EQ(rewritten("typedef sampler_t A; typedef const A B /**/ ; B b = 1;"),
            "typedef sampler_t A; typedef const A B /**/ ; __constant B b = 1;");
  for (const auto* text :
       {"constant sampler_t a = 1;", "sampler_t __constant a = 1;",
        "typedef sampler_t s; constant int a = 1;", "typedef constant sampler_t s; s a = 1;",
        "void f(sampler_t a) { sampler_t b = 1; }", "// sampler_t a = \\\nsampler_t a = 1;",
        "#define S sampler_t a = 1\n", R"(constant char c[] = "\"; sampler_t a = ";)",
        "/* sampler_t", "'"}) {
    EXPECT_EQ(rewritten(text), text);
  }
}

}  // namespace
}  // namespace gpx::opencl

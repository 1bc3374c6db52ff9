
#include "tests/icd/support/layout.hpp"

namespace gpx::test {
namespace {

class Rectangles : public DriverTest {
 protected:
  Rectangles() { copy_box(source.data(), from, expected.data(), to, box); }

  static Xyz in_bytes(const Xyz& values) { return Xyz{4 * values[0], values[1], values[2]}; }

  Xyz box{3, 2, 2};
  Layout from{Xyz{1, 2, 1}, 8, 40};
  Layout to{Xyz{2, 1, 2}, 6, 24};
  Values source = counting(128, 1);
  Values expected = Values(128);
  Memory full = make_buffer(context, source);
  Memory empty = make_buffer(context, Values(128));
};

TEST_F(Rectangles, AreRead) {
  Values host(128);
  check(clEnqueueReadBufferRect(queue, full, CL_FALSE, in_bytes(from.origin), in_bytes(to.origin),
                                in_bytes(box), 4 * from.row, 4 * from.slice, 4 * to.row,
                                4 * to.slice, host.data(), 0, nullptr, nullptr));
  check(clFinish(queue));
  EXPECT_EQ(host, expected);
}

TEST_F(Rectangles, AreWritten) {
  check(clEnqueueWriteBufferRect(queue, empty, CL_FALSE, in_bytes(to.origin), in_bytes(from.origin),
                                 in_bytes(box), 4 * to.row, 4 * to.slice, 4 * from.row,
                                 4 * from.slice, source.data(), 0, nullptr, nullptr));
  EXPECT_EQ(contents(queue, empty), expected);
}

TEST_F(Rectangles, AreCopied) {
  check(clEnqueueCopyBufferRect(queue, full, empty, in_bytes(from.origin), in_bytes(to.origin),
                                in_bytes(box), 4 * from.row, 4 * from.slice, 4 * to.row,
                                4 * to.slice, 0, nullptr, nullptr));
  EXPECT_EQ(contents(queue, empty), expected);
}

TEST_F(Rectangles, APitchOfZeroMeansPacked) {
  Values host(12);
  check(clEnqueueReadBufferRect(queue, full, CL_TRUE, Xyz{0, 0, 1}, Xyz{}, in_bytes(box), 0, 0, 0,
                                0, host.data(), 0, nullptr, nullptr));
  EXPECT_EQ(host, counting(12, 7));
}

TEST_F(Rectangles, TheLastRowNeedsNoPadding) {
  Values host(2);
  check(clEnqueueReadBufferRect(queue, full, CL_TRUE, Xyz{}, Xyz{}, Xyz{4, 2, 1}, 508, 0, 0, 0,
                                host.data(), 0, nullptr, nullptr));
  EXPECT_EQ(host, (Values{1, 128}));
}

TEST_F(Rectangles, MayInterleaveInOneBufferButNotOverlap) {
  const auto copy_to = [&](const Xyz& origin) {
    return clEnqueueCopyBufferRect(queue, full, full, Xyz{}, origin, Xyz{16, 4, 1}, 32, 0, 32, 0, 0,
                                   nullptr, nullptr);
  };
  expect_code(CL_MEM_COPY_OVERLAP, copy_to(Xyz{12, 3, 0}));
  check(copy_to(Xyz{16, 0, 0}));
  copy_box(source.data(), {Xyz{}, 8}, source.data(), {Xyz{4, 0, 0}, 8}, Xyz{4, 4, 1});
  EXPECT_EQ(contents(queue, full), source);
}

TEST_F(Rectangles, RefuseBadShapesEvenIfAProductWraps) {
  struct Shape {
    const char* fault = "";
    Xyz origin;
    Xyz region;
    std::size_t row = 0;
    std::size_t slice = 0;
  };
  constexpr std::size_t half = std::size_t{1} << 63;
  for (const auto& [fault, origin, region, row, slice] :
       {Shape{"no width", Xyz{}, Xyz{0, 1, 1}, 0, 0}, Shape{"no depth", Xyz{}, Xyz{4, 1, 0}, 0, 0},
        Shape{"short rows", Xyz{}, Xyz{8, 2, 1}, 4, 0},
        Shape{"short slices", Xyz{}, Xyz{8, 2, 2}, 8, 12},
        Shape{"past the end", Xyz{0, 15, 0}, Xyz{8, 2, 1}, 32, 0},
        Shape{"the origin wraps", Xyz{SIZE_MAX, 0, 0}, Xyz{4, 1, 1}, 0, 0},
        Shape{"the first row wraps", Xyz{0, half, 0}, Xyz{4, 1, 1}, 4, 0},
        Shape{"the rows wrap", Xyz{}, Xyz{4, 3, 1}, half, 0},
        Shape{"the slices wrap", Xyz{}, Xyz{4, 1, 3}, 4, half}}) {
    SCOPED_TRACE(fault);
    expect_code(CL_INVALID_VALUE,
                clEnqueueReadBufferRect(queue, full, CL_TRUE, origin, Xyz{}, region, row, slice, 0,
                                        0, source.data(), 0, nullptr, nullptr));
    expect_code(CL_INVALID_VALUE,
                clEnqueueWriteBufferRect(queue, full, CL_TRUE, origin, Xyz{}, region, row, slice, 0,
                                         0, source.data(), 0, nullptr, nullptr));
    expect_code(CL_INVALID_VALUE, clEnqueueCopyBufferRect(queue, full, empty, Xyz{}, origin, region,
                                                          0, 0, row, slice, 0, nullptr, nullptr));
  }
  expect_code(CL_INVALID_VALUE,
              clEnqueueReadBufferRect(queue, full, CL_TRUE, Xyz{}, Xyz{}, nullptr, 0, 0, 0, 0,
                                      source.data(), 0, nullptr, nullptr));
  expect_code(CL_INVALID_VALUE, clEnqueueReadBufferRect(queue, full, CL_TRUE, Xyz{}, Xyz{}, box, 0,
                                                        0, 0, 0, nullptr, 0, nullptr, nullptr));
}

}  // namespace
}  // namespace gpx::test

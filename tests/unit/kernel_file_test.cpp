#include <gtest/gtest.h>

#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"
#include "workloads/kernel/data/argument.hpp"

namespace gpx::workloads::kernel {
namespace {

using namespace std::string_literals;

template <class T>
std::string stored(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string text_of(const std::vector<std::byte>& bytes) {
  return stored(bytes);
}

std::string npy_file(const std::string& descr, const std::string& shape, const std::string& data,
                     const std::string& is_fortran = "False") {
  auto header =
      "{'descr': " + descr + ", 'fortran_order': " + is_fortran + ", 'shape': " + shape + ", }";
  header.resize(header.size() < 118 ? 117 : 181, ' ');
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size() + 1) + '\0' + header + '\n' + data;
}

class KernelFile : public ::testing::Test {
 protected:
  /// `start` is what stands before the `@`.
  Argument read(const std::string& start, const std::string& contents,
                const std::string& name = "x.dat") {
    const auto path = folder.write("snapshot", contents);
    context.file_named = [=](const std::string& asked) { return bench::File{asked, path}; };
    return parse_argument(start + "@" + name, parameter, context);
  }

  std::string bytes(const std::string& start, const std::string& contents,
                    const std::string& name = "x.dat") {
    return text_of(read(start, contents, name).data.bytes);
  }

  static std::string saved(const Argument& argument, const std::string& name) {
    return encode_for_file(argument, argument.data.bytes, name);
  }

  test::Folder folder;
  Parameter parameter;
  ArgumentContext context{.max_bytes = 4096};
};

TEST_F(KernelFile, NpyHasTheBytesThatNumPyWrites) {
  const auto file = npy_file("'<i2'", "(2, 1)", "abcd");
  const auto array = read("", file);
  EXPECT_EQ(array.data.scalar, ScalarType::int16);
  EXPECT_EQ(text_of(array.data.bytes), "abcd");
  EXPECT_EQ(saved(array, "y.NPY"), file);
}

TEST_F(KernelFile, OrderAndEndiannessAreUndone) {
  EXPECT_EQ(bytes("short:", npy_file("'>i2'", "(2,)", "abcd")), "badc");
  EXPECT_EQ(bytes("uchar:", npy_file("'|u1'", "(2, 3)", "adbecf", "True")), "abcdef");
  EXPECT_EQ(bytes("uchar:", npy_file("'|u1'", "(2, 2, 2)", "aecgbfdh", "True")), "abcdefgh");
  EXPECT_EQ(
      bytes("{short, short[2]}:", npy_file("[('a', '<i2'), ('b', '>i2', (2,))]", "(1,)", "abcdef")),
      "abdcfe");
}

TEST_F(KernelFile, DamagedOrUnusableNpyIsRefused) {
  GPX_EXPECT_REFUSED(read("", npy_file("'<f4'", "(2,)", "abcd")), "'x.dat'", "has 4 bytes",
                     "needs 8");
  GPX_EXPECT_REFUSED(read("", npy_file("'|O'", "(1,)", "abcd")), "'|O'");
  GPX_EXPECT_REFUSED(read("", npy_file("'<f4'", "(0,)", "")), "empty");
  GPX_EXPECT_REFUSED(read("", npy_file("'<f4", "(1,)", "abcd")), "damaged");
  GPX_EXPECT_REFUSED(read("", "abcd", "x.npy"), "not a NumPy file");
}

TEST_F(KernelFile, NumbersAreConvertedUnlessTheyWouldChange) {
  const auto doubles = [](double last) {
    return npy_file("'<f8'", "(2,)", stored<double>({1, last}));
  };
  const auto longs = [](std::int64_t last) {
    return npy_file("'<i8'", "(2,)", stored<std::int64_t>({1, last}));
  };
  EXPECT_EQ(bytes("float:", doubles(0.1)), stored<float>({1, 0.1F}));
  EXPECT_EQ(bytes("int:", longs(-2)), stored<int>({1, -2}));
  EXPECT_EQ(bytes("int:", npy_file("'|b1'", "(2,)", "\1\0"s)), stored<int>({1, 0}));
  GPX_EXPECT_REFUSED(read("float:", doubles(1e300)), "1e+300 at [1]");
  GPX_EXPECT_REFUSED(read("int:", doubles(0.5)), "0.5 at [1]", "int");
  GPX_EXPECT_REFUSED(read("uint:", longs(-2)), "-2 at [1]");
  GPX_EXPECT_REFUSED(read("float:", longs(16777217)), "16777217");
  GPX_EXPECT_REFUSED(read("uint:", npy_file("'|u1'", "(4,)", "abcd")), "packed");
}

TEST_F(KernelFile, RowsMustFitTheLanes) {
  const auto rows = npy_file("'|u1'", "(4, 3)", "abcdefghijkl");
  const auto flat = npy_file("'|u1'", "(12,)", "abcdefghijkl");
  EXPECT_EQ(bytes("uchar3:", rows), "abc\0def\0ghi\0jkl\0"s);
  EXPECT_EQ(saved(read("uchar3:", rows), "y.npy"), rows);
  EXPECT_EQ(bytes("uchar3:", npy_file("'|u1'", "(1, 4)", "abcd")), "abcd");
  EXPECT_EQ(bytes("uchar4:", flat), "abcdefghijkl");
  GPX_EXPECT_REFUSED(read("uchar3:", flat), "(12,)", "(N, 3)");
  GPX_EXPECT_REFUSED(read("uchar4:", rows), "(4, 3)", "(N, 4)");
  context.language = Language::hip;
  EXPECT_EQ(bytes("uchar3:", rows), "abcdefghijkl");
  GPX_EXPECT_REFUSED(read("uchar3:", npy_file("'|u1'", "(3, 4)", "abcdefghijkl")), "(N, 3)");
}

TEST_F(KernelFile, StructuredArraysGetTheKernelsPadding) {
  const auto packed = npy_file("[('a', '|u1'), ('b', '<u2', (2,))]", "(1,)", "abcde");
  const auto aligned =
      npy_file("[('a', '|u1'), ('', '|V1'), ('b', '<u2', (2,))]", "(1,)", "a\0bcde"s);
  GPX_EXPECT_REFUSED(read("", packed), "several ways");
  for (const auto& [size, expected] :
       {std::pair{5U, "abcde"s}, {6U, "a\0bcde"s}, {8U, "a\0\0\0bcde"s}}) {
    parameter.element_size = size;
    EXPECT_EQ(bytes("", packed), expected);
  }
  EXPECT_EQ(bytes("", aligned), "a\0\0\0bcde"s);
  parameter.element_size = 6;
  EXPECT_EQ(saved(read("{uchar a; ushort b[2]}:", packed), "y.npy"), aligned);
  GPX_EXPECT_REFUSED(read("{ushort b[2]; uchar a}:", packed), "field 'a' where the struct has 'b'");
  GPX_EXPECT_REFUSED(read("{ushort a[2]; short b; }:", npy_file("[('a', '<u2')]", "(1,)", "ab")),
                     "1 numbers", "has 3");
  parameter.element_size = 12;
  GPX_EXPECT_REFUSED(read("", packed), "5 bytes", "have 12");
  GPX_EXPECT_REFUSED(read("", npy_file("'<f8'", "(1, 3)", std::string(24, '\0'))),
                     "structs of 12 bytes");
}

TEST_F(KernelFile, OtherContainersAreRefusedUnlessRawIsMeant) {
  for (const auto& [start, what] : {std::pair{"PK\3\4\x14\0"s, "npz"},
                                    {"\xff\xd8\xff\xe0\0\x10JFIF"s, "JPEG"},
                                    {"\x1f\x8b\x08\0\0\0\0\0\0\3"s, "gzip"},
                                    {"\x89HDF\r\n\x1a\n"s, "HDF5"},
                                    {"\x89PNG\r\n\x1a\n"s, "PNG"}}) {
    GPX_EXPECT_REFUSED(read("uchar:", start), what, "raw:@FILE");
    EXPECT_EQ(bytes("uchar:raw:", start), start);
    EXPECT_EQ(bytes("uchar:", start, "x.raw"), start);
  }
  GPX_EXPECT_REFUSED(read("float:", "1,2\n", "x.csv"), "text");
  EXPECT_EQ(bytes("char:", "1,2\n", "x.csv"), "1,2\n");
}

TEST_F(KernelFile, ShortMagicsDoNotMisfireOnNumbers) {
  for (const int first : {0x088b1f, 0x4d42, 0x2a4949, 0xffd8ff, 0x4b50}) {
    EXPECT_EQ(bytes("int:", stored<int>({first, 0, 0, 0})), stored<int>({first, 0, 0, 0}));
  }
}

TEST_F(KernelFile, AnImageNeedsItsOwnShape) {
  const auto pixels = [](const std::string& shape) { return npy_file("'|u1'", shape, "abcdefgh"); };
  for (const auto* shape : {"(1, 2, 4)", "(2, 4)", "(8,)"}) {
    EXPECT_EQ(bytes("image:rgba-unorm8:2x1:", pixels(shape)), "abcdefgh");
  }
  GPX_EXPECT_REFUSED(read("image:rgba-unorm8:2x1:", pixels("(4, 1, 2)")), "(4, 1, 2)", "(1, 2, 4)");
  GPX_EXPECT_REFUSED(read("image:r-unorm8:4x2:", pixels("(4, 2)")), "(2, 4)");
  const auto rgb = [](float blue) {
    return npy_file("'<f4'", "(1, 1, 3)", stored<float>({0, 0.5, blue}));
  };
  EXPECT_EQ(bytes("image:rgba-unorm8:1x1:", rgb(1)), "\0\x80\xff\xff"s);
  GPX_EXPECT_REFUSED(read("image:rgba-unorm8:1x1:", rgb(200)), "200", "normalised");
}

TEST_F(KernelFile, PngKeepsItsSamples) {
  for (const std::string format : {"r-uint8", "rg-unorm8", "rgba-unorm16"}) {
    const auto image = parse_argument("image:" + format + ":3x2:random", parameter, context);
    EXPECT_EQ(bytes("image:" + format + ":3x2:", saved(image, "y.png")), text_of(image.data.bytes));
  }
  const auto grey = saved(read("image:r-unorm8:2x1:", "\0\xff"s), "y.png");
  EXPECT_EQ(bytes("image:rgba-unorm8:2x1:", grey), "\0\0\0\xff\xff\xff\xff\xff"s);
  EXPECT_EQ(bytes("image:r-float32:2x1:", grey), stored<float>({0, 1}));
  EXPECT_EQ(bytes("image:r-unorm16:2x1:", grey), "\0\0\xff\xff"s);
  GPX_EXPECT_REFUSED(read("image:r-unorm8:1x2:", grey), "is 2x1", "is 1x2");
  GPX_EXPECT_REFUSED(read("image:rg-unorm8:2x1:", grey), "1 channels");
  GPX_EXPECT_REFUSED(read("image:r-unorm8:2x1:", grey.substr(0, grey.size() - 1)), "cut short");
  GPX_EXPECT_REFUSED(
      read("image:r-unorm8:2x1:", saved(read("image:r-unorm16:2x1:", "abcd"), "y.png")), "unorm16");
}

TEST_F(KernelFile, ANameMustNotPromiseAnotherFormat) {
  const auto buffer = parse_argument("float:zeros:4", parameter, context);
  GPX_EXPECT_REFUSED(check_saveable(buffer, "o.png"), "only for a 2D image");
  GPX_EXPECT_REFUSED(check_saveable(buffer, "o.npz"), "npz");
  GPX_EXPECT_REFUSED(check_saveable(buffer, "o.csv"), "text");
  GPX_EXPECT_REFUSED(
      check_saveable(parse_argument("image:r-float32:2x2", parameter, context), "o.png"),
      "r-float32");
  EXPECT_EQ(saved(buffer, "o.bin"), std::string(16, '\0'));
}

TEST_F(KernelFile, AnExpectedFileIsLaidOutLikeItsArgument) {
  const bench::File file{"e.npy",
                         folder.write("e", npy_file("'<f8'", "(1, 3)", stored<double>({1, 2, 3})))};
  EXPECT_EQ(text_of(read_expected(parse_argument("float3:zeros:1", parameter, context), file)),
            stored<float>({1, 2, 3, 0}));
  GPX_EXPECT_REFUSED(read_expected(parse_argument("float:zeros:4", parameter, context), file),
                     "'e.npy'", "3 elements");
}

}  // namespace
}  // namespace gpx::workloads::kernel

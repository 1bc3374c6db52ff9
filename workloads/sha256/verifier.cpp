#include "workloads/sha256/verifier.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <gpx/error.hpp>

#include "src/base/parallel.hpp"
#include "workloads/common/output_file.hpp"

namespace gpx::workloads::sha256 {
namespace {

constexpr std::size_t bytes_worth_a_thread = std::size_t{1} << 18;

void append_hex(std::string& text, const Digest& digest) {
  constexpr std::string_view digits = "0123456789abcdef";
  for (const std::size_t byte : digest) {
    text += digits[byte / 16];
    text += digits[byte % 16];
  }
}

std::string hex(const Digest& digest) {
  std::string text;
  append_hex(text, digest);
  return text;
}

void write_lines(const base::Descriptor& file, std::span<const Digest> digests) {
  std::string lines;
  for (const auto& digest : digests) {
    append_hex(lines, digest);
    lines += '\n';
    if (lines.size() >= std::size_t{1} << 20 || &digest == &digests.back()) {
      file.write(lines);
      lines.clear();
    }
  }
}

}  // namespace

/// Reused from message to message: OpenSSL's one-shot call looks the algorithm up every time.
class Verifier::Context {
 public:
  Context() { require(context_ != nullptr && EVP_DigestInit(context_.get(), EVP_sha256()) == 1); }

  void add(std::span<const std::byte> bytes) {
    require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
  }

  Digest finish() {
    Digest digest{};
    require(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1 &&
            EVP_DigestInit_ex2(context_.get(), nullptr, nullptr) == 1);
    return digest;
  }

 private:
  static void require(bool succeeded) {
    if (!succeeded) {
      throw RuntimeError{"OpenSSL cannot compute SHA-256"};
    }
  }

  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

Verifier::Verifier(std::size_t message_size, const bench::Values& options)
    : message_size_{message_size},
      piece_context_{std::make_unique<Context>()},
      result_{.reference =
                  fmt::format("OpenSSL {} on up to {} threads",
                              OpenSSL_version(OPENSSL_VERSION_STRING), base::host_threads())} {
  if (options.has("digests")) {
    digest_file_ = open_output(options.file("digests"));
  }
}

Verifier::~Verifier() = default;

std::span<const Digest> Verifier::expect(const Chunk& chunk, std::span<const std::byte> bytes) {
  expected_.resize(chunk.digests());
  const auto start = std::chrono::steady_clock::now();
  base::parallel_for(chunk.whole_messages,
                     bytes_worth_a_thread / std::max<std::size_t>(message_size_, 64),
                     [&](std::size_t index, std::size_t end) {
                       for (Context context; index < end; ++index) {
                         context.add(bytes.subspan(index * message_size_, message_size_));
                         expected_[index] = context.finish();
                       }
                     });
  piece_context_->add(bytes.last(chunk.piece.length));
  if (chunk.piece.ends_message()) {
    expected_.back() = piece_context_->finish();
  }
  result_.reference_time += std::chrono::steady_clock::now() - start;
  return expected_;
}

void Verifier::compare(std::span<const Digest> expected, std::span<const Digest> actual) {
  for (std::size_t index = 0; index < actual.size() && result_.mismatch.empty(); ++index) {
    if (const auto& right = expected[expected.size() == 1 ? 0 : index]; actual[index] != right) {
      result_.mismatch = fmt::format("message {} has the digest {}, but OpenSSL gives {}",
                                     compared_ + index, hex(actual[index]), hex(right));
    }
  }
  compared_ += actual.size();
  if (digest_file_) {
    write_lines(*digest_file_, actual);
  }
}

}  // namespace gpx::workloads::sha256

#include "workloads/sha256crypt/passwords.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/sha256crypt/scheme.hpp"

namespace gpx::workloads::sha256crypt {

Passwords random_passwords(std::size_t count, std::size_t length, std::uint64_t seed) {
  std::string text(count * length, ' ');
  random_bytes(seed, 0, std::as_writable_bytes(std::span{text}));
  std::ranges::replace(text, '\0', ' ');
  Passwords passwords(count);
  for (std::size_t index = 0; index < count; ++index) {
    passwords[index] = text.substr(index * length, length);
  }
  return passwords;
}

Passwords read_passwords(const bench::File& file) {
  const auto text = base::clean_text(base::read_file(file.path));
  Passwords passwords;
  for (std::string_view rest = text; !rest.empty(); rest = base::after(rest, "\n")) {
    const auto line = base::before(rest, "\n");
    const auto refuse = [&](const std::string& cause) {
      throw InvalidArgument{
          fmt::format("line {} of {} {}", passwords.size() + 1, base::quote(file.name), cause)};
    };
    if (line.find('\0') != std::string_view::npos) {
      refuse("holds a zero byte, which no password can; save the file as UTF-8");
    }
    if (line.size() > max_password_length) {
      refuse(fmt::format("has {} bytes, but a password has at most {}", line.size(),
                         max_password_length));
    }
    passwords.emplace_back(line);
  }
  if (passwords.empty()) {
    throw InvalidArgument{fmt::format("{} holds no password", base::quote(file.name))};
  }
  return passwords;
}

}  // namespace gpx::workloads::sha256crypt

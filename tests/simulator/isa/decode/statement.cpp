#include "statement.hpp"

#include <charconv>

#include "spelling.hpp"

namespace amd_sim {
namespace {

// Commas and spaces separate words, except inside brackets.
std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char letter = at < text.size() ? text[at] : ' ';
    if (letter == '(' || letter == '[') {
      ++depth;
    } else if (letter == ')' || letter == ']') {
      --depth;
    } else if (depth == 0 && (letter == ' ' || letter == ',' || letter == '\t')) {
      if (at > start) {
        words.push_back(text.substr(start, at - start));
      }
      start = at + 1;
    }
  }
  return words;
}

bool unwrap(std::string_view& text, std::string_view open, std::string_view close) {
  return text.starts_with(open) && text.ends_with(close) && remove_prefix(text, open) &&
         remove_suffix(text, close);
}

std::optional<I64> parse_integer(std::string_view text) {
  const bool negative = remove_prefix(text, "-");
  const int base = remove_prefix(text, "0x") ? 16 : 10;
  U64 value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc{} || end != text.end()) {
    return std::nullopt;
  }
  return static_cast<I64>(negative ? -value : value);
}

std::optional<Operand> parse_constant(std::string_view text) {
  if (const auto integer = parse_integer(text)) {
    return Operand{.kind = text.starts_with("0x") ? Operand::Kind::literal : Operand::Kind::integer,
                   .integer = *integer};
  }
  F64 real = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), real);
  if (error != std::errc{} || end != text.end()) {
    return std::nullopt;
  }
  return Operand{.kind = Operand::Kind::real, .real = real};
}

std::optional<Operand> parse_named(std::string_view text) {
  const auto constant = [](U64 value) { return Operand{.integer = static_cast<I64>(value)}; };
  static const Named<Operand> names = {
      {"off", constant(0)},
      {"null", constant(0)},
      {"vcc", Operand::scalar(sgpr::vcc)},
      {"vcc_lo", Operand::scalar(sgpr::vcc)},
      {"vcc_hi", Operand::scalar(sgpr::vcc + 1)},
      {"exec", Operand::scalar(sgpr::exec)},
      {"exec_lo", Operand::scalar(sgpr::exec)},
      {"exec_hi", Operand::scalar(sgpr::exec + 1)},
      {"flat_scratch", Operand::scalar(sgpr::flat_scratch)},
      {"flat_scratch_lo", Operand::scalar(sgpr::flat_scratch)},
      {"flat_scratch_hi", Operand::scalar(sgpr::flat_scratch + 1)},
      {"m0", Operand::scalar(sgpr::m0)},
      {"src_scc", Operand::scalar(sgpr::scc)},
      {"src_shared_base", constant(local_aperture)},
      {"src_shared_limit", constant(local_aperture + aperture_size - 1)},
      {"src_private_base", constant(scratch_aperture)},
      {"src_private_limit", constant(scratch_aperture + aperture_size - 1)},
  };
  const Operand* operand = look_up(names, text);
  return operand ? std::optional(*operand) : std::nullopt;
}

// "s4", "v[2:3]", "a7" or "v1.h".
std::optional<Operand> parse_register(std::string_view text) {
  Operand operand = Operand::vector(0);
  if (remove_prefix(text, "s")) {
    operand = Operand::scalar(0);
  } else if (remove_prefix(text, "a")) {
    operand = Operand::vector(vgpr::accumulators);
  } else if (!remove_prefix(text, "v")) {
    return std::nullopt;
  }
  if (const bool high = remove_suffix(text, ".h"); high || remove_suffix(text, ".l")) {
    operand.select_half(high);
  }
  const std::size_t colon = unwrap(text, "[", "]") ? text.find(':') : std::string_view::npos;
  const auto first = parse_integer(text.substr(0, colon));
  const auto last = colon == std::string_view::npos ? first : parse_integer(text.substr(colon + 1));
  if (!first || !last) {
    return std::nullopt;
  }
  operand.index += static_cast<unsigned>(*first);
  operand.count = static_cast<unsigned>(*last - *first + 1);
  return operand;
}

std::optional<Operand> parse_operand(std::string_view text) {
  if (const auto constant = parse_constant(text)) {
    return constant;
  }
  const bool negate = remove_prefix(text, "-") || unwrap(text, "neg(", ")");
  const bool absolute = unwrap(text, "|", "|");
  const bool sign_extend = unwrap(text, "sext(", ")");
  for (const auto parse : {parse_register, parse_named, parse_constant}) {
    if (auto operand = parse(text)) {
      operand->negate = negate;
      operand->absolute = absolute;
      operand->sign_extend = sign_extend;
      return operand;
    }
  }
  return std::nullopt;
}

void add_word(Statement& statement, std::string_view word) {
  if (unwrap(word, "[", "]")) {
    for (const std::string_view entry : split_words(word)) {
      statement.scattered.push_back(parse_register(entry).value().index);
    }
    statement.operands.push_back(Operand::vector(statement.scattered.at(0)));
  } else if (const auto operand = parse_operand(word)) {
    statement.operands.push_back(*operand);
  } else if (word.starts_with("hwreg(") || word.starts_with("sendmsg(") ||
             word.starts_with("gpr_idx(")) {
    statement.operands.push_back({.integer = statement.immediate});
  } else {
    statement.modifiers.add(word);
  }
}

}  // namespace

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

bool remove_suffix(std::string_view& text, std::string_view suffix) {
  const bool found = text.ends_with(suffix);
  text.remove_suffix(found ? suffix.size() : 0);
  return found;
}

bool remove_part(std::string& text, std::string_view part) {
  const std::size_t at = text.find(part);
  if (at != std::string::npos) {
    text.erase(at, part.size());
  }
  return at != std::string::npos;
}

void Modifiers::add(std::string_view word) {
  const std::size_t colon = word.find(':');
  values_.emplace(word.substr(0, colon),
                  colon == std::string_view::npos ? "" : word.substr(colon + 1));
}

std::optional<std::string> Modifiers::take(std::string_view name) {
  const auto found = values_.find(name);
  if (found == values_.end()) {
    return std::nullopt;
  }
  return values_.extract(found).mapped();
}

std::optional<I64> Modifiers::take_number(std::string_view name) {
  const auto text = take(name);
  const auto number = text ? parse_integer(*text) : std::nullopt;
  if (text && !number) {
    throw Fault("unknown modifier " + std::string(name) + ":" + *text);
  }
  return number;
}

std::vector<unsigned> Modifiers::take_list(std::string_view name) {
  std::vector<unsigned> entries;
  for (const char letter : take(name).value_or("")) {
    if (letter >= '0' && letter <= '9') {
      entries.push_back(static_cast<unsigned>(letter - '0'));
    }
  }
  return entries;
}

void Modifiers::ignore(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    take(name);
  }
}

void Modifiers::require_all_taken() const {
  if (!values_.empty()) {
    throw Fault("unknown modifier " + values_.begin()->first);
  }
}

void Statement::require_operands(std::size_t count) const {
  if (operands.size() != count) {
    modifiers.require_all_taken();
    throw Fault("unknown form with " + std::to_string(operands.size()) + " operands");
  }
}

Statement parse_statement(Target target, std::string_view text, U32 first_word) {
  const std::vector<std::string_view> words = split_words(text);
  Statement statement;
  statement.target = target;
  statement.name = common_spelling(words.at(0));
  statement.immediate = static_cast<U16>(first_word);
  for (std::size_t index = 1; index < words.size(); ++index) {
    // An image's modifier a16 is spelt like an accumulator register, but it follows dmask.
    if (words[index] == "a16" && !statement.modifiers.empty()) {
      statement.modifiers.add(words[index]);
    } else {
      add_word(statement, words[index]);
    }
  }
  return statement;
}

}  // namespace amd_sim

#pragma once

#include <cstddef>
#include <string>

namespace gpx::bench {

/// On a terminal, one line of standard error that is rewritten for each block and then erased.
/// Elsewhere, if there are several cases: a line for each in the first block, then one a block.
class Progress {
 public:
  Progress(std::size_t cases, std::size_t blocks);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(const std::string& case_name, std::size_t case_index, std::size_t block);

 private:
  std::size_t cases_;
  std::size_t blocks_;
  bool is_terminal_;
  std::size_t last_block_ = 0;
};

}  // namespace gpx::bench

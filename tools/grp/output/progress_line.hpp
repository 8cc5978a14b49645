// The line on a terminal that shows how a long search is going.
#pragma once

#include <libgroup/bfs.hpp>

#include <string>

namespace grp {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ProgressLine(ProgressLine&&) = delete;
  ProgressLine& operator=(ProgressLine&&) = delete;
  ~ProgressLine() { clear(); }

  /// Whether standard error is a terminal.
  static bool is_wanted();

  /// Shows nothing in a search's first half second.
  void show(const libgroup::BfsProgress& progress);

  /// Until the next line, or any output.
  static void show(const std::string& text);
  static void clear();
};

}  // namespace grp

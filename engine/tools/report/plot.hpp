#pragma once

// A line plot with logarithmic axes, as SVG.
#include <string>
#include <utility>
#include <vector>

namespace crosstown::report {

struct Series {
  std::string name;
  /// All above zero.
  std::vector<std::pair<double, double>> points;
  /// Drawn dashed, with no dots.
  bool is_limit = false;
};

struct Plot {
  std::string title;
  std::string caption;
  std::string x_label;
  /// Follows each number on the upright axis.
  std::string y_unit;
  std::vector<Series> series;
};

std::string svg_of(const Plot& plot);

}  // namespace crosstown::report

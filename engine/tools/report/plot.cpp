#include "report/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/maths.hpp"
#include "core/text_formats.hpp"

namespace crosstown::report {

namespace {

/// Runs between whole powers of its base.
class LogAxis {
 public:
  LogAxis(const std::vector<double>& values, double base, std::pair<double, double> pixels)
      : octaves_(maths::log2(base)),
        pixels_(pixels),
        first_(static_cast<int>(std::floor(power_of(std::ranges::min(values)) + 1e-9))),
        last_(std::max(first_ + 1, static_cast<int>(std::ceil(power_of(std::ranges::max(values)) - 1e-9)))) {}

  double pixel(double value) const {
    return maths::blend(pixels_.first, pixels_.second, (power_of(value) - first_) / (last_ - first_));
  }
  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int power = first_; power <= last_; ++power) values.push_back(maths::exp2(power * octaves_));
    return values;
  }

 private:
  double power_of(double value) const { return maths::log2(value) / octaves_; }

  double octaves_;
  std::pair<double, double> pixels_;
  int first_;
  int last_;
};

std::string line_of(const Series& series, std::size_t index, const LogAxis& across, const LogAxis& up) {
  constexpr std::array colours{"#1f6fb2", "#e08a1e", "#c8443c", "#5b6670", "#2f9469"};
  const char* const colour = colours[index % colours.size()];
  std::string path;
  std::string dots;
  for (const auto& [x, y] : series.points) {
    path += fmt::format("{:.1f},{:.1f} ", across.pixel(x), up.pixel(y));
    dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"/>)", across.pixel(x), up.pixel(y));
  }
  return fmt::format(
      R"(<g fill="{0}"><polyline points="{1}" fill="none" stroke="{0}" stroke-width="2"{2}/>{3})"
      R"(<text x="650" y="{4}" font-weight="bold">{5}</text></g>)"
      "\n",
      colour, path, series.is_limit ? R"( stroke-dasharray="6 4")" : "", series.is_limit ? "" : dots,
      84 + 20 * index, xml_text(series.name));
}

}  // namespace

std::string svg_of(const Plot& plot) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Series& series : plot.series) {
    for (const auto& [x, y] : series.points) {
      xs.push_back(x);
      ys.push_back(y);
    }
  }
  const LogAxis across(xs, 2, {70, 630});
  const LogAxis up(ys, 10, {390, 70});
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="800" height="440" font-family="sans-serif" font-size="12" )"
      R"(fill="#29323a"><rect width="100%" height="100%" fill="white"/>)"
      R"(<text x="20" y="26" font-size="16" font-weight="bold">{}</text><text x="20" y="46">{}</text>)"
      R"(<text x="350" y="430" text-anchor="middle">{}</text>)"
      "\n",
      xml_text(plot.title), xml_text(plot.caption), xml_text(plot.x_label));
  for (const double x : across.ticks()) {
    svg += fmt::format(
        R"(<path d="M{0:.1f} 70V390" stroke="#e4e8eb"/><text x="{0:.1f}" y="408" text-anchor="middle">{1:g}</text>)",
        across.pixel(x), x);
  }
  for (const double y : up.ticks()) {
    svg += fmt::format(
        R"(<path d="M70 {0:.1f}H630" stroke="#e4e8eb"/><text x="62" y="{0:.1f}" dy="4" text-anchor="end">{1:g}{2}</text>)",
        up.pixel(y), y, xml_text(plot.y_unit));
  }
  for (std::size_t index = 0; index < plot.series.size(); ++index)
    svg += line_of(plot.series[index], index, across, up);
  return svg + "</svg>\n";
}

}  // namespace crosstown::report

#include "play/panel.hpp"

#include <fmt/ranges.h>
#include <algorithm>

#include "core/maths.hpp"
#include "core/numbers.hpp"

namespace crosstown::tools {

namespace {

std::string meter_of(double share) {
  constexpr std::int64_t width = 24;
  return fmt::format("[{:<{}}]", std::string(nearest_whole(std::clamp(share, 0.0, 1.0) * width), '#'), width);
}

std::string city_text(const city::Report& city) {
  constexpr auto days = name_array("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat");
  return fmt::format("week {}, {} {:02}:00{}; {} cars, {} stopped, {} requests, score {}", city.week,
                     days[city.day % days.size()], city.hour, city.night ? ", night" : "", city.cars,
                     city.stopped, city.requests, city.score);
}

std::string harmony_text(const Whereabouts& now) {
  return printable(now.chord) + (now.section.empty() ? "" : ", section " + printable(now.section));
}

std::string level_text(const std::string& strip, const Panel& panel) {
  constexpr double floor_decibels = -60;
  const auto found = panel.meters.find(strip);
  const mixer::Meter meter = found != panel.meters.end() ? found->second : mixer::Meter{};
  return meter_of(1 - maths::gain_to_decibels(std::max(1e-6F, meter.peak)) / floor_decibels) +
         (meter.reduction >= 0.05 ? fmt::format(" down {:.1f} dB", meter.reduction) : "");
}

std::string control_text(const Control& row, const Panel& panel) {
  if (row.kind == Control::Kind::strip)
    return level_text(row.name, panel) + (row.is_muted ? " muted" : "") + (row.is_soloed ? " solo" : "");
  if (row.kind == Control::Kind::signal) return "signal";
  if (row.kind == Control::Kind::transition) return "transition";
  if (row.kind == Control::Kind::section)
    return row.name == panel.now.section ? "section, playing" : "section";
  if (!row.value) return "parameter, follows the city";
  return fmt::format("{} parameter {:g}",
                     meter_of((*row.value - row.range.low) / std::max(1e-9, row.range.high - row.range.low)),
                     *row.value);
}

}  // namespace

std::vector<std::string> error_lines(std::string_view errors, int most, std::size_t width) {
  std::vector<std::string> lines;
  for (const std::string_view error : split(errors, "\n")) {
    const std::string text = fmt::format("error: {}", error);
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t space = rest.size() > width ? rest.rfind(' ', width) : rest.size();
      const std::string_view line = rest.substr(0, space == std::string_view::npos ? width : space);
      lines.push_back(fmt::format("\x1b[31m{}\x1b[0m", line));
      rest = trimmed(rest.substr(line.size()));
    }
  }
  if (std::ssize(lines) > most / 3) lines.resize(std::max(1, most / 3));
  return lines;
}

std::vector<std::string> Panel::lines(int most, int width) const {
  std::vector<std::string> text{
      fmt::format("{}   {}{}   {}", title, clock_text(now.time), is_paused ? " paused" : "", effort),
      fmt::format("bar {}, beat {}   {}/{} at {:.0f}   {}", now.bar.number, now.beat, now.bar.meter.numerator,
                  now.bar.meter.denominator, now.tempo.bpm(), harmony_text(now))};
  if (now.city) text.push_back(city_text(*now.city));
  if (!mistake.empty()) {
    const std::vector<std::string> errors = error_lines(mistake, most, width);
    text.insert(text.end(), errors.begin(), errors.end());
    text.emplace_back(comfort);
  }
  const std::string master(score::MixSettings::master_name);
  text.push_back(fmt::format("  {:<14} {}", master, level_text(master, *this)));
  const auto& rows = controls.rows();
  const auto room =
      std::min(std::max<std::int64_t>(1, most - std::ssize(text) - std::ssize(help)), std::ssize(rows));
  const auto chosen = static_cast<std::int64_t>(controls.chosen());
  const auto first = std::clamp<std::int64_t>(chosen - room / 2, 0, std::ssize(rows) - room);
  for (auto index = first; index < first + room; ++index)
    text.push_back(fmt::format("{} {:<14} {}", index == chosen ? '>' : ' ', printable(rows[index].name),
                               control_text(rows[index], *this)));
  text.insert(text.end(), help.begin(), help.end());
  return text;
}

std::string Panel::plain_line() const {
  return fmt::format("{} bar {}: {}{}; {}", clock_text(now.time), now.bar.number, harmony_text(now),
                     now.city ? "; " + city_text(*now.city) : "", effort);
}

}  // namespace crosstown::tools

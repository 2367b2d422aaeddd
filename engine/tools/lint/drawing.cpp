#include "lint/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/maths.hpp"
#include "core/text_formats.hpp"

namespace crosstown::lint {

namespace {

constexpr std::string_view stalled_colour = "#d1342f";
constexpr std::string_view day_colour = "#e9a21f";
constexpr std::string_view night_colour = "#44529a";
constexpr std::string_view plain_colour = "#27313b";

/// For each stop, the first of those that are joined to it within one key.
std::vector<Stop> islands_of(const Network& network, const Era& era) {
  std::vector<Stop> islands(network.size());
  std::iota(islands.begin(), islands.end(), 0);
  for (Stop a = 0; a < network.size(); ++a) {
    for (Stop b = 0; b < network.size(); ++b) {
      const auto [low, high] = std::minmax({islands[a], islands[b]});
      if (low != high && network.leads(a, b, 0, era.rules[a])) std::ranges::replace(islands, high, low);
    }
  }
  return islands;
}

/// The scales stand in a ring, island by island and then by the circle of fifths, so that neighbours are
/// near.
class Ring {
 public:
  Ring(const Network& network, const Era& era)
      : radius_(std::max(190.0, network.size() * 2.4)), turns_(network.size()) {
    const std::vector<Stop> islands = islands_of(network, era);
    std::vector<Stop> order(network.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Stop stop) {
      return std::pair(islands[stop],
                       theory::PitchClass(network.scale(stop).parent_major().number() * theory::fifth));
    });
    for (int place = 0; place < network.size(); ++place)
      turns_[order[place]] = (place + 0.5) / network.size();
  }

  double radius() const { return radius_; }
  /// Clockwise from the top.
  double turn(Stop stop) const { return turns_[stop]; }
  std::string point(Stop stop) const {
    const double angle = maths::two_pi * turn(stop);
    return fmt::format("{:.0f} {:.0f}", radius_ * maths::sin(angle), -radius_ * maths::cos(angle));
  }

 private:
  double radius_;
  std::vector<double> turns_;
};

std::string links_of(const Network& network, const Era& era, const Ring& ring) {
  std::string in_key;
  std::string across_keys;
  const bool may_keep_key = network.key_steps().front() == 0;
  for (Stop a = 0; a < network.size(); ++a) {
    for (Stop b = 0; b < a; ++b) {
      if (!network.leads(a, b, era.rules[a]) && !network.leads(b, a, era.rules[b])) continue;
      const bool keeps_key =
          may_keep_key && (network.leads(a, b, 0, era.rules[a]) || network.leads(b, a, 0, era.rules[b]));
      // In a large network these would hide the rest.
      if (!keeps_key && may_keep_key && network.size() > 24) continue;
      (keeps_key ? in_key : across_keys) +=
          fmt::format(R"(<path d="M{}Q0 0 {}"/>)", ring.point(a), ring.point(b));
    }
  }
  return fmt::format(
      R"(<g fill="none" stroke="#1f6fb5" stroke-opacity="{:.2f}"><g stroke-dasharray="3 5">{}</g>)"
      R"(<g stroke-width="2">{}</g></g>)"
      "\n",
      std::clamp(12.0 / network.size(), 0.03, 0.8), across_keys, in_key);
}

std::string_view colour_of(const Network& network, const Era& era, Stop stop) {
  const auto is_in = [&](const Stall& stall) { return std::ranges::count(stall.stops, stop) > 0; };
  if (std::ranges::any_of(era.stalls, is_in)) return stalled_colour;
  if (!network.holds(Bucket::night, stop)) return day_colour;
  return network.holds(Bucket::day, stop) ? plain_colour : night_colour;
}

std::string station_of(const Network& network, const Era& era, const Ring& ring, Stop stop) {
  const bool is_left = ring.turn(stop) > 0.5;
  const std::string_view colour = colour_of(network, era, stop);
  const double x = is_left ? -ring.radius() : ring.radius();
  return fmt::format(
      R"svg(<g transform="rotate({:.2f})"><circle cx="{:.0f}" r="5" stroke="{}" stroke-width="2" fill="{}"/>)svg"
      R"(<text x="{:.0f}" dy="4" text-anchor="{}">{}</text></g>)"
      "\n",
      360 * ring.turn(stop) + (is_left ? 90 : -90), x, colour, era.is_reached[stop] ? colour : "white",
      x + (is_left ? -12 : 12), is_left ? "end" : "start", xml_text(network.scale(stop).name()));
}

}  // namespace

std::string draw_network(const Network& network, const Era& era, const std::string& title,
                         const std::string& caption) {
  const Ring ring(network, era);
  const double side = 2 * (ring.radius() + 190);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" font-family="sans-serif" font-size="12" )"
      R"(fill="{4}"><rect width="100%" height="100%" fill="#f7f4ec"/>)"
      R"(<text x="20" y="30" font-size="18" font-weight="bold">{2}</text><text x="20" y="50">{3}</text>)"
      R"(<text x="20" y="68"><tspan fill="{5}">●</tspan> stalls  <tspan fill="{6}">●</tspan> day only  )"
      R"(<tspan fill="{7}">●</tspan> night only  ○ not reached. A dashed link needs a change of key.</text>)"
      R"svg(<g transform="translate({8:.0f} {9:.0f})">)svg"
      "\n",
      side, side + 60, xml_text(title), xml_text(caption), plain_colour, stalled_colour, day_colour,
      night_colour, side / 2, side / 2 + 60);
  svg += links_of(network, era, ring);
  for (Stop stop = 0; stop < network.size(); ++stop) svg += station_of(network, era, ring, stop);
  return svg + "</g></svg>\n";
}

}  // namespace crosstown::lint

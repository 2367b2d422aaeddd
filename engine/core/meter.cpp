#include "core/meter.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <numeric>

#include "core/numbers.hpp"

namespace crosstown {

namespace {

constexpr int most_parts = 64;

BeatTicks part_length(const Meter& meter) { return meter.unit() / meter.parts_a_unit; }

// Eighths go in threes if they can. Otherwise the odd group comes last among eighths, and first among beats.
std::vector<int> usual_groups(const Meter& meter) {
  const int count = meter.numerator;
  if (count <= 3) return {count};
  if (count % 3 == 0) return std::vector<int>(count / 3, 3);
  std::vector<int> groups(count / 2, 2);
  (meter.unit() < one_beat ? groups.back() : groups.front()) += count % 2;
  return groups;
}

std::vector<BeatTicks> group_places(const Meter& meter) {
  std::vector<BeatTicks> places{{}};
  for (const int parts : meter.groups()) places.push_back(places.back() + part_length(meter) * parts);
  return places;
}

std::vector<int> parse_groups(std::string_view text) {
  std::vector<int> groups;
  for (const std::string_view group : split(text, "+")) groups.push_back(parse_whole(group, 1, most_parts));
  return groups;
}

void set_groups(Meter& meter, const std::vector<int>& groups) {
  const int parts = std::accumulate(groups.begin(), groups.end(), 0);
  const int parts_a_unit = parts / meter.numerator;
  if (parts % meter.numerator != 0 || !std::has_single_bit(static_cast<unsigned>(parts_a_unit)) ||
      parts > most_parts || meter.denominator * parts_a_unit > 32)
    fail("the groups {} add up to {}, and {} has {}", fmt::join(groups, "+"), parts, meter.text(),
         meter.numerator);
  if (groups == usual_groups(meter)) return;
  meter.parts_a_unit = parts_a_unit;
  int start = 0;
  for (const int group : groups)
    meter.group_starts |= std::uint64_t{1} << std::exchange(start, start + group);
}

}  // namespace

std::vector<int> Meter::groups() const {
  if (group_starts == 0) return usual_groups(*this);
  std::vector<int> lengths;
  for (int part = 0; part < numerator * parts_a_unit; ++part) {
    if ((group_starts >> part & 1U) != 0) lengths.push_back(1);
    else ++lengths.back();
  }
  return lengths;
}

std::vector<BeatTicks> Meter::pulses() const {
  if (part_length(*this) < one_beat) return group_places(*this);
  std::vector<BeatTicks> places;
  for (BeatTicks place; place <= length(); place += part_length(*this)) places.push_back(place);
  return places;
}

bool Meter::is_strong(BeatTicks place) const {
  const std::vector<BeatTicks> groups = group_places(*this);
  const auto index = std::ranges::find(groups, place) - groups.begin();
  const auto count = std::ssize(groups) - 1;
  if (part_length(*this) >= one_beat) return index < count;
  return index == 0 || (count >= 4 && index == count / 2);
}

double Meter::weight_at(BeatTicks place) const {
  if (place == BeatTicks{}) return 1;
  if (is_common() && place % one_beat == BeatTicks{}) return 0.6;
  if (!is_common() && std::ranges::count(pulses(), place) > 0) return is_strong(place) ? 0.8 : 0.6;
  return place % std::min(one_beat / 2, part_length(*this)) == BeatTicks{} ? 0.35 : 0.2;
}

std::string Meter::text() const {
  const std::string signature = fmt::format("{}/{}", numerator, denominator);
  return group_starts == 0 ? signature : fmt::format("{} as {}", signature, fmt::join(groups(), "+"));
}

Meter parse_meter(std::string_view text) {
  const std::vector<std::string_view> halves = split(text, "/");
  if (halves.size() != 2 || halves.front().find_first_of("0123456789") == std::string_view::npos)
    fail("expected a metre such as 3/4, 6/8 or 7/8 as 2+2+3, not {}", in_quotes(text));
  const std::string_view below = trimmed(halves.back());
  const std::size_t digits = std::min(below.size(), below.find_first_not_of("0123456789"));
  std::vector<int> groups = parse_groups(halves.front());
  Meter meter{std::accumulate(groups.begin(), groups.end(), 0), parse_whole(below.substr(0, digits), 1, 32)};
  if (!std::has_single_bit(static_cast<unsigned>(meter.denominator)))
    fail("the lower number of a metre is 1, 2, 4, 8, 16 or 32, not {}", meter.denominator);
  if (meter.numerator > most_parts) fail("{} is past the limit of {} to a bar", in_quotes(text), most_parts);

  std::string_view grouping = trimmed(below.substr(digits));
  if (grouping.starts_with("as")) grouping.remove_prefix(2);
  if (grouping.starts_with('(') && grouping.ends_with(')'))
    grouping = grouping.substr(1, grouping.size() - 2);
  if (!grouping.empty()) groups = parse_groups(grouping);
  if (!grouping.empty() || groups.size() > 1) set_groups(meter, groups);
  return meter;
}

void read(const Field& field, Meter& meter) { meter = field.parse(parse_meter); }
void describe(const Meter& meter, Declaration& key) { key.set(Declaration::Kind::text, meter.text()); }

BeatTicks Swing::moved(BeatTicks onset) const {
  const BeatTicks from_last = onset % (step * steps) - step * (steps - 1);
  return onset + delay * std::max<std::int64_t>(0, step.count - std::abs(from_last.count)) / step.count;
}

bool Swing::is_tuplet(BeatTicks time) const {
  const auto is_in_parts = [&](int parts_a_step) { return time * parts_a_step % step == BeatTicks{}; };
  return !is_in_parts(32) && (is_in_parts(12) || is_in_parts(10) || is_in_parts(14));
}

BeatTicks Swing::moved_in(const Bar& bar, BeatTicks onset) const {
  if (delay == BeatTicks{} || is_tuplet(onset - bar.start)) return onset;
  const std::vector<BeatTicks> pulses = bar.meter.pulses();
  const auto next = std::ranges::upper_bound(pulses, onset - bar.start);
  const BeatTicks pulse = bar.start + *std::prev(next);
  return (bar.start + *next - pulse) % (step * steps) == BeatTicks{} ? pulse + moved(onset - pulse) : onset;
}

}  // namespace crosstown

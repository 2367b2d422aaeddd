#include "import/floating_cars.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "import/xml_stream.hpp"

namespace crosstown::sumo {
namespace {

constexpr double largest_value = 1e10;

std::string_view required(const Element& element, std::string_view attribute) {
  const auto text = element.find(attribute);
  if (!text) {
    fail("<{}> has no \"{}\"{}", element.name, attribute,
         element.name == "vehicle" ? "; the import needs id, x, y, speed, pos and lane" : "");
  }
  return *text;
}

double number_in(const Element& element, std::string_view attribute) {
  const std::string_view text = required(element, attribute);
  return at_place({std::string(attribute)},
                  [&] { return parse_number(text, -largest_value, largest_value); });
}

/// Seconds, or the [days:]hours:minutes:seconds of --human-readable-time.
Micros time_of(const Element& timestep) {
  constexpr std::array<double, 4> seconds_in_part{1, 60, 3600, 86'400};
  const std::string_view text = required(timestep, "time");
  const std::vector<std::string_view> parts = split(text, ":");
  if (parts.size() == 1) return seconds(number_in(timestep, "time"));
  if (parts.size() > seconds_in_part.size()) fail("expected a time, not {}", in_quotes(text));
  Micros time;
  for (std::size_t index = 0; index < parts.size(); ++index)
    time += seconds(parse_number(parts[parts.size() - 1 - index], 0, 1e5) * seconds_in_part[index]);
  return time;
}

void check_root(std::string_view name) {
  if (name == "fcd-export") return;
  const std::string kind = name == "net"      ? "a SUMO network"
                           : name == "routes" ? "a SUMO routes file"
                                              : fmt::format("XML that begins with {}", in_quotes(name));
  fail("this is {}, not floating car data; run sumo with --fcd-output FILE and import that", kind);
}

class TimestepReader final : public XmlListener {
 public:
  TimestepReader(const Excerpt& excerpt, const std::function<void(const Timestep&)>& visit)
      : excerpt_(excerpt), visit_(visit), start_(excerpt.from) {}

  void open(const Element& element) override {
    if (element.depth == 0) check_root(element.name);
    if (element.name == "timestep") begin_step(element);
    if (element.name == "vehicle") add_vehicle(element);
  }

  void close(int depth) override {
    if (depth == 1 && std::exchange(is_in_step_, false) && has_started()) finish_step();
  }

  bool has_enough() const override { return is_past_end_; }

  /// The last timestep lasts as long as the one before it.
  Micros length() const {
    if (trips_.empty()) fail_at({excerpt_.file.string()}, "{}", why_no_vehicles());
    const Micros whole = *clock_ - *start_ + (step_.since_last > Micros{} ? step_.since_last : one_second);
    return std::min(whole, excerpt_.duration.value_or(limits::audio_length));
  }

 private:
  struct Track {
    Position at;
    std::int64_t last_step = 0;
  };

  bool has_started() const { return start_ && *clock_ >= *start_; }

  void begin_step(const Element& element) {
    if (element.depth != 1) fail("a <timestep> must be directly inside <fcd-export>");
    const Micros time = time_of(element);
    if (clock_ && time < *clock_)
      fail("time runs backwards, from {} s to {} s", in_seconds(*clock_), in_seconds(time));
    step_.since_last = time - clock_.value_or(time);
    clock_ = time;
    is_in_step_ = true;
    if (!start_) return;
    is_past_end_ = excerpt_.duration && time - *start_ >= *excerpt_.duration;
    if (!is_past_end_ && time - *start_ > limits::audio_length)
      fail("past the limit of 24 h; choose a part with --from and --duration");
  }

  void add_vehicle(const Element& element) {
    if (!is_in_step_) fail("a <vehicle> must be inside a <timestep>");
    if (!start_) start_ = clock_;
    if (!has_started()) return;
    const std::string_view id = required(element, "id");
    Sighting vehicle{.at = {number_in(element, "x"), number_in(element, "y")}};
    vehicle.metres_per_second = std::max(0.0, number_in(element, "speed"));
    vehicle.metres_along_lane = number_in(element, "pos");
    vehicle.is_mesoscopic = !element.find("lane") && element.find("edge");
    vehicle.lane = required(element, vehicle.is_mesoscopic ? "edge" : "lane");
    const auto [named, is_new] = trips_.try_emplace(std::string(id), TripId{static_cast<int>(trips_.size())});
    vehicle.trip = named->second;
    vehicle.begins_trip = is_new;
    if (is_new) vehicle.name = id;
    const auto [entry, has_appeared] = tracks_.try_emplace(vehicle.trip);
    Track& track = entry->second;
    if (!has_appeared && track.last_step == step_.number)
      fail("vehicle {} is in this timestep twice", in_quotes(id));
    if (!has_appeared) vehicle.before = track.at;
    track = {vehicle.at, step_.number};
    step_.vehicles.push_back(std::move(vehicle));
  }

  void finish_step() {
    std::erase_if(tracks_, [this](const auto& entry) {
      const bool has_left = entry.second.last_step != step_.number;
      if (has_left) step_.missing.push_back(entry.first);
      return has_left;
    });
    step_.time = *clock_ - *start_;
    visit_(step_);
    step_.vehicles.clear();
    step_.missing.clear();
    ++step_.number;
  }

  std::string why_no_vehicles() const {
    if (!clock_) return "it has no timesteps";
    if (!start_) return "it has no vehicles; persons and containers are not imported";
    if (!has_started())
      return fmt::format("--from {} s is past its last timestep, at {} s", in_seconds(*start_),
                         in_seconds(*clock_));
    return fmt::format("it has no vehicles from {} s to {} s on SUMO's clock", in_seconds(*start_),
                       in_seconds(*clock_));
  }

  const Excerpt& excerpt_;
  const std::function<void(const Timestep&)>& visit_;
  /// Both are on SUMO's clock.
  std::optional<Micros> start_;
  std::optional<Micros> clock_;
  std::unordered_map<std::string, TripId> trips_;
  /// Of the vehicles that are on the road.
  std::map<TripId, Track> tracks_;
  Timestep step_;
  bool is_in_step_ = false;
  bool is_past_end_ = false;
};

}  // namespace

Micros read_timesteps(const Excerpt& excerpt, const std::function<void(const Timestep&)>& visit) {
  TimestepReader reader(excerpt, visit);
  stream_xml(excerpt.file, reader);
  return reader.length();
}

}  // namespace crosstown::sumo

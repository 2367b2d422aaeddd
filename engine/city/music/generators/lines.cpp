// Each colour group and rail line pulses evenly on one pitch. Its stops are the steps: their kind sets the
// timbre, their load the dynamics, and their place the pan.
#include <cmath>
#include <deque>
#include <map>

#include "city/music/generators/pulses.hpp"

namespace crosstown::city {
namespace {

enum class StopKind { house, destination, expanded, station };
constexpr auto names_of(StopKind /*unused*/) {
  return name_array("house", "destination", "expanded", "station");
}

struct Stop {
  StopKind kind;
  events::Point at;
  events::DestinationId destination;

  void keep(State& state) { state("kind at destination", kind, at, destination); }
};

struct Line {
  /// Colour groups come first, and then rail lines.
  GroupId number;
  Rng rng;
  std::vector<Stop> stops;
  int houses = 0;
  bool wants_new_length = false;
  std::optional<theory::Rhythm> rhythm;
  std::size_t steps = 0;

  void keep(State& state) {
    state("number rng stops houses wants_new_length", number, rng, stops, houses, wants_new_length);
    state("rhythm steps", rhythm, steps);
  }
};

/// Requests that appear, or are served, at about the same time fan out as a flam.
struct Flam {
  Sound sound;
  double gain;
  BeatTicks start{-1};
  int strokes = 0;

  void keep(State& state) { state("sound gain start strokes", sound, gain, start, strokes); }
};

class Lines final : public PulseGenerator {
 public:
  explicit Lines(const LayerContext& context) : PulseGenerator(context) {
    while (std::ssize(lines_) < view_.group_count()) add_line();
    for (Line& line : lines_) {
      for (const DestinationView& place : view_.destinations_of(line.number))
        add_stop(line, {StopKind::destination, place.at, place.id});
    }
    clock_.every_pulse([this] { begin_beat(); });
  }

  /// Its flams are on two drums that no key names.
  static std::string other_sounds(const composer::Settings& settings) {
    return text_of(MusicKeys::in(settings).metro) + " hat bap";
  }

  void on_event(const events::Event& event) override {
    match(
        event.what, [&](const events::House& house) { add_house(house); },
        [&](const events::Destination& place) {
          add_stop(line_of(place.group), {StopKind::destination, place.at, place.id});
        },
        [&](const events::Expansion& expansion) {
          for (Stop& stop : line_of(view_.destination(expansion.destination).group).stops) {
            if (stop.destination == expansion.destination) stop.kind = StopKind::expanded;
          }
        },
        [&](const events::Request& request) {
          add_stroke(requests_, request.destination, trigger_of(event), one_beat, metro_.request_flam);
        },
        [&](const events::Delivery& delivery) {
          add_stroke(deliveries_, delivery.destination, trigger_of(event), metro_.delivery_grid,
                     metro_.delivery_flam);
        },
        [&](const events::Gone& gone) {
          for (Line& line : lines_)
            std::erase_if(line.stops, [&](const Stop& stop) {
              return gone.destination && stop.destination == gone.destination;
            });
        },
        [&](const events::Terrain& terrain) {
          if (terrain.kind == events::Ground::station) add_station(terrain.at);
        },
        [&](const events::Train& train) {
          trains_[train.id] = train.at;
          if (train.state == events::TrainState::gone) trains_.erase(train.id);
        });
  }

  void keep(State& state) override {
    PulseGenerator::keep(state);
    state("requests deliveries lines rail_lines", requests_, deliveries_, lines_, rail_lines_);
    state("trains lengths_taken was_fast", trains_, lengths_taken_, was_fast_);
  }

 private:
  Line& add_line() {
    const auto number = static_cast<int>(lines_.size());
    return lines_.emplace_back(Line{{number}, Rng(seed_, "line", number)});
  }

  Line& line_of(GroupId group) { return lines_[view_.voice_of(group).value]; }

  // Houses far outnumber destinations, and would drown them.
  void add_house(const events::House& house) {
    constexpr int houses_per_destination = 2;
    Line& line = line_of(house.group);
    if (line.houses >= houses_per_destination * (std::ssize(line.stops) - line.houses)) return;
    ++line.houses;
    line.stops.push_back({StopKind::house, house.at});
  }

  void add_station(events::Point at) {
    constexpr std::size_t most_rail_lines = 16;
    if (!rail_lines_.contains(at.y) && rail_lines_.size() < most_rail_lines)
      rail_lines_[at.y] = add_line().number;
    if (rail_lines_.contains(at.y)) add_stop(lines_.at(rail_lines_[at.y].value), {StopKind::station, at});
  }

  static void add_stop(Line& line, const Stop& stop) {
    line.stops.push_back(stop);
    line.wants_new_length = true;
  }

  // Each stroke is softer and higher than the last, like a stick bouncing.
  void add_stroke(Flam& flam, events::DestinationId destination, Trigger trigger, BeatTicks grid,
                  BeatTicks spacing) {
    const BeatTicks start = clock_.next_on(grid);
    if (std::exchange(flam.start, start) != start) flam.strokes = 0;
    if (flam.strokes >= metro_.flam_limit) return;
    const int stroke = flam.strokes++;
    clock_.at(start + spacing * stroke,
              strike_(flam, view_.destination(destination), trigger, theory::Rhythm({spacing, grid}).grid()));
  }

  void strike(const Flam& flam, const DestinationView& place, Trigger trigger, BeatTicks grid) {
    const int stroke = flam.strokes - 1;
    score::Note note{
        .layer = city_.layer("drum"), .sound = flam.sound, .length = clock_.frames(seconds(0.2))};
    note.cents = 70.0 * std::min(stroke, 8);
    note.gain = flam.gain / (1 + 0.35 * stroke);
    note.fade_out = clock_.frames(seconds(0.05));
    note.group = place.group;
    note.grid = grid;
    note.cause = clock_.cause(trigger);
    view_.place(note, place.at);
    voices_.play(note);
  }

  void begin_beat() {
    const BeatTicks beat = clock_.now();
    const BeatTicks end = clock_.timeline().next_pulse(beat + BeatTicks{1});
    for (Line& line : lines_) {
      if (std::exchange(line.wants_new_length, false)) take_next_length(line);
      if (!line.rhythm) continue;
      for (const auto onset : line.rhythm->onsets_between(beat, end))
        at(onset.at, onset.step, pulse_(line.number, onset.step, line.rhythm->grid()));
    }
    if (!metro_.kick || !view_.is_running()) return;
    voices_.play({.layer = city_.layer("drum"),
                  .sound = &sounds::boom,
                  .length = clock_.frames(seconds(0.4)),
                  .gain = 0.26,
                  .fade_out = clock_.frames(seconds(0.1)),
                  .grid = one_beat});
  }

  // The lengths are taken there and back, so the pace of new lines rises and falls without a jump.
  void take_next_length(Line& line) {
    const BeatTicks length = metro_.lengths[there_and_back(lengths_taken_++, metro_.lengths.size())];
    const auto entry = std::ranges::find_if(
        metro_.entries, [&](const Entry& one) { return std::abs((one.length - length).count) <= 1; });
    const BeatTicks offset = entry == metro_.entries.end() ? BeatTicks{} : line.rng.pick(entry->offsets);
    const std::vector<BeatTicks> steps = steps_of(length);
    line.rhythm = theory::Rhythm(steps, (clock_.now() + offset) % (length * std::ssize(steps)));
    voices_.announce(score::RhythmChange{layer_, line.number, *line.rhythm});
    if (line.number.value >= city_.rhythms.size()) return;
    city_.rhythms[line.number] = line.rhythm;
    ++city_.rhythm_draws;
  }

  /// Swing delays every second pulse, or every third of a triplet.
  std::vector<BeatTicks> steps_of(BeatTicks length) const {
    if (metro_.swing == Share{} || length < metro_.swing_from || length > metro_.swing_to) return {length};
    const bool is_triplet = length * 3 % one_beat == BeatTicks{} && length % one_beat != BeatTicks{};
    const Swing swing{length, is_triplet ? 3 : 2, part_of(length / 2, metro_.swing)};
    std::vector<BeatTicks> steps(swing.steps);
    for (int index = 0; index < swing.steps; ++index)
      steps[index] = swing.moved(length * (index + 1)) - swing.moved(length * index);
    return steps;
  }

  void pulse(GroupId number, BeatTicks length, BeatTicks grid) {
    Line& line = lines_.at(number.value);
    if (!settings_.enabled || line.stops.empty() || view_.screen() != events::ScreenName::game) return;
    const Stop& stop = line.stops[line.steps++ % line.stops.size()];
    const std::array sounds{metro_.house_sound, metro_.destination_sound, metro_.expanded_sound,
                            metro_.station_sound};
    const theory::Pitch pitch = in_turn(harmony_.window(), line.number.value) +
                                (line.rng.chance(metro_.octave_chance) ? theory::octave : 0);
    const auto playing = static_cast<int>(
        std::ranges::count_if(lines_, [](const Line& one) { return one.rhythm.has_value(); }));
    score::Note note{.layer = layer_, .sound = sounds[static_cast<std::size_t>(stop.kind)], .pitch = pitch};
    note.fade_in = clock_.frames(std::max(seconds(0.002), fade_in()));
    note.length = std::max(note.fade_in, clock_.frames(length));
    note.fade_out = clock_.frames(seconds(1.2));
    note.gain = 0.7 * maths::blend(0.5, 1, load_of(stop)) * register_gain(std::max(pitch, 54)) /
                std::sqrt(playing + 1);
    note.group = line.number;
    note.grid = grid;
    view_.place(note, stop.at);
    voices_.play(note, {metro_.voice_limit.value_or(playing), std::max(metro_.steal_fade, seconds(0.01))});
  }

  /// For a pause, normal speed, a pause from fast-forward, and fast-forward.
  Micros fade_in() {
    const events::GameSpeed speed = view_.speed();
    if (speed != events::GameSpeed::paused) was_fast_ = speed == events::GameSpeed::fast;
    return in_turn(metro_.fade_ins, (was_fast_ ? 2 : 0) + (speed == events::GameSpeed::paused ? 0 : 1));
  }

  double load_of(const Stop& stop) const {
    if (stop.destination)
      return maths::progress(static_cast<double>(view_.destination(stop.destination).requests), 0, 4);
    const auto is_near = [&](const auto& train) {
      return train.second.y == stop.at.y && std::abs(ratio(train.second.x - stop.at.x, events::one_tile)) < 4;
    };
    return stop.kind == StopKind::station && std::ranges::any_of(trains_, is_near) ? 1 : 0;
  }

  const MetroSettings& metro_ = city_.keys().metro;
  Flam requests_{&sounds::hat, 0.055};
  Flam deliveries_{&sounds::bap, 0.06};
  std::deque<Line> lines_;
  /// By row.
  std::map<events::MilliTiles, GroupId> rail_lines_;
  std::map<events::TrainId, events::Point> trains_;
  std::size_t lengths_taken_ = 0;
  bool was_fast_ = false;
  Action<Flam, DestinationView, Trigger, BeatTicks> strike_{clock_, "strike", this, &Lines::strike};
  Action<GroupId, BeatTicks, BeatTicks> pulse_{clock_, "pulse", this, &Lines::pulse};
};

}  // namespace

LayerSettings generators::lines() {
  return LayerSettings::of<Lines>(
      "Gives each colour group and rail line an even pulse on one pitch, by the keys under music.metro.",
      pulse_row("lines"));
}

}  // namespace crosstown::city

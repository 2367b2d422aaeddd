#include "composer/midi_cue.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/numbers.hpp"

namespace crosstown::composer {

namespace {

constexpr Range any_cue_tempo{1, 10'000};

std::optional<Meter> playable_meter(int numerator, int denominator) {
  return numerator <= 64 && denominator <= 32 ? std::optional(Meter{numerator, denominator}) : std::nullopt;
}

/// For a bar that a time signature cuts short. Empty if no metre has that length.
std::optional<Meter> meter_of_length(BeatTicks length, int denominator) {
  for (; denominator <= 32; denominator *= 2) {
    const BeatTicks unit = one_beat * 4 / denominator;
    if (length % unit == BeatTicks{}) return playable_meter(static_cast<int>(length / unit), denominator);
  }
  return std::nullopt;
}

Micros time_in_song(const midi::Song& song, BeatTicks tick) {
  return song.tempo.time_at(scaled(song.tempo.beat(), in_beats(tick)));
}

Tempo tempo_of(double beats, double seconds) {
  return bpm(std::clamp(60 * beats / std::max(seconds, 1e-9), any_cue_tempo.low, any_cue_tempo.high));
}

}  // namespace

void read(const Field& field, CueKeys& keys) {
  if (field.node.kind == Node::Kind::section) read_keys(field, keys);
  else read(field, keys.file);
}

void describe(const CueKeys& keys, Declaration& key) {
  key.keys = declarations_of(keys);
  key.set(Declaration::Kind::text, keys.file.value_or("none"));
  key.is_optional = true;
}

MidiCue::MidiCue(const midi::Song& song, const Warn& warn) {
  if (song.notes.empty()) fail("the file has no notes");
  take_bars(song, warn);
  take_tempos(song);
  take_parts(song, warn);
  take_markers(song, warn);
  length_ = time_in_song(song, bars_.back().end());
}

// A track often ends with its last note, which may hang a little over the bar line, or else with the whole
// project, minutes later. A time signature that no metre can reach waits for the next bar line, which moves
// no note.
void MidiCue::take_bars(const midi::Song& song, const Warn& warn) {
  constexpr BeatTicks longest_rest = one_beat * 32;
  const BeatTicks last_note = song.ticks_of(std::ranges::max(song.notes, {}, &midi::SongNote::end).end);
  const BeatTicks last_track = song.ticks_of(std::ranges::max(song.track_ends));
  const BeatTicks end = std::max(song.ticks_of(song.notes.back().start) + BeatTicks{1},
                                 (last_track - last_note > longest_rest ? last_note : last_track) - one_beat);
  Meter meter;
  auto change = song.metres.begin();
  for (BeatTicks start; start < end; start = bars_.back().end()) {
    if (bars_.size() == limits::song_bars) fail("the file is past the limit of {} bars", limits::song_bars);
    for (; change != song.metres.end() && song.ticks_of(change->start) <= start; ++change) {
      const std::optional<Meter> next = playable_meter(change->numerator, change->denominator);
      if (!next)
        warn(fmt::format("the metre {}/{} is counted as {}", change->numerator, change->denominator,
                         meter.text()));
      meter = next.value_or(meter);
    }
    const BeatTicks room =
        change != song.metres.end() ? song.ticks_of(change->start) - start : meter.length();
    bars_.push_back(
        {std::ssize(bars_) + 1, start,
         room < meter.length() ? meter_of_length(room, meter.denominator).value_or(meter) : meter});
  }
}

// A tempo here has three decimals, and a file's has more. So that the difference never adds up, a bar takes
// the tempo that makes up for it whenever it has come to a tenth of a millisecond.
void MidiCue::take_tempos(const midi::Song& song) {
  constexpr double unheard_seconds = 1e-4;
  std::map<BeatTicks, std::optional<Micros>> starts{{bars_.back().end(), {}}};
  for (const Bar& bar : bars_) starts[bar.start] = {};
  for (const auto& [start, beat_length] : song.tempo.changes()) {
    if (song.ticks_of(start) < bars_.back().end()) starts[song.ticks_of(start)] = beat_length;
  }
  Micros beat_length = midi::default_beat_length;
  double played_seconds = 0;
  for (auto span = starts.begin(); std::next(span) != starts.end(); ++span) {
    beat_length = span->second.value_or(beat_length);
    const double beats = in_beats(std::next(span)->first - span->first);
    const double wanted = in_seconds(time_in_song(song, std::next(span)->first)) - played_seconds;
    Tempo tempo = tempo_of(1, in_seconds(beat_length));
    if (std::abs(60 * beats / tempo.bpm() - wanted) > unheard_seconds && beats >= 0.25)
      tempo = tempo_of(beats, wanted);
    played_seconds += 60 * beats / tempo.bpm();
    if (tempos_.empty() || tempos_.back().tempo != tempo) tempos_.push_back({span->first, tempo});
  }
}

void MidiCue::take_parts(const midi::Song& song, const Warn& warn) {
  std::map<std::pair<int, int>, Part> parts;
  std::map<midi::PortChannel, std::shared_ptr<const ControlLanes>> controls;
  std::set<std::pair<int, int>> changing;
  for (const midi::SongNote& note : song.notes) {
    const std::pair<int, int> key{note.track, note.channel + 1};
    const auto [found, is_new] = parts.try_emplace(
        key, Part{key.first, std::string(trimmed(song.track_names[note.track])), key.second, note.patch});
    Part& part = found->second;
    if (!controls.contains(note.part()))
      controls[note.part()] = std::make_shared<const ControlLanes>(song, note.part());
    if (is_new) part.controls = controls[note.part()];
    if (note.patch != part.patch && changing.insert(key).second)
      warn(fmt::format("the track {} changes its program, and keeps its first sound here",
                       in_quotes(part.track_name)));
    part.notes.push_back({song.ticks_of(note.start), song.tempo.time_at(note.end) - note.time, note.pitch,
                          note.velocity, song.tempo.time_at(note.damped) - note.time});
  }
  for (auto& entry : parts) parts_.push_back(std::move(entry.second));
}

// A section begins on a bar line, so a marker takes the nearest.
void MidiCue::take_markers(const midi::Song& song, const Warn& warn) {
  passages_.push_back({"", 1});
  for (const midi::Marker& marker : song.markers) {
    const BeatTicks tick = song.ticks_of(marker.start);
    const Bar& bar = *std::prev(std::ranges::upper_bound(bars_, tick, {}, &Bar::start));
    const std::int64_t first = bar.number + (tick - bar.start > bar.end() - tick ? 1 : 0);
    const std::string text(trimmed(marker.text));
    if (first > std::ssize(bars_) || text.empty()) continue;
    if (first > passages_.back().first) passages_.push_back({text, first});
    else if (passages_.back().marker.empty()) passages_.back().marker = text;
    else if (passages_.back().marker != text)
      warn(fmt::format("the marker {} shares bar {} with {}, so it has no section", in_quotes(text), first,
                       in_quotes(passages_.back().marker)));
  }
  for (auto passage = passages_.begin(); passage != passages_.end(); ++passage)
    passage->last = passage + 1 != passages_.end() ? passage[1].first - 1 : std::ssize(bars_);
}

Tempo MidiCue::usual_tempo() const { return bpm(std::clamp(tempos_.front().tempo.bpm(), 20.0, 300.0)); }

Tempo MidiCue::tempo_at(BeatTicks tick, Tempo usual) const {
  const Tempo written = std::prev(std::ranges::upper_bound(tempos_, tick, {}, &TempoStep::start))->tempo;
  return bpm(
      std::clamp(written.bpm() * usual.bpm() / usual_tempo().bpm(), any_cue_tempo.low, any_cue_tempo.high));
}

std::vector<BeatTicks> MidiCue::tempo_changes_in(const Bar& bar) const {
  std::vector<BeatTicks> places;
  for (auto step = std::ranges::upper_bound(tempos_, bar.start, {}, &TempoStep::start);
       step != tempos_.end() && step->start < bar.end(); ++step)
    places.push_back(step->start - bar.start);
  return places;
}

std::vector<const MidiCue::Part*> MidiCue::parts_of(std::string_view track,
                                                    std::optional<int> channel) const {
  const bool is_a_name =
      std::ranges::any_of(parts_, [&](const Part& part) { return same_name(part.track_name, track); });
  std::vector<const Part*> found;
  for (const Part& part : parts_) {
    const bool is_its_track =
        is_a_name ? same_name(part.track_name, track) : std::to_string(part.track + 1) == track;
    if (is_its_track && channel.value_or(part.channel) == part.channel) found.push_back(&part);
  }
  return found;
}

void check_cue_bars(const MidiCue* cue, Interval bars) {
  if (cue == nullptr) fail("the scenario has no \"cue\" to take them from");
  if (bars.low != std::floor(bars.low) || bars.high != std::floor(bars.high))
    fail("expected whole bars, such as 5..8");
  if (bars.low > static_cast<double>(cue->bars().size()))
    fail("the cue has only {} bars", cue->bars().size());
}

const Bar& bar_of_cue(const Settings& settings, std::int64_t bar_in_section) {
  const std::vector<Bar>& bars = settings.cue->bars();
  const auto first = static_cast<std::int64_t>(settings.cue_bars->low) - 1;
  const std::int64_t end =
      std::min<std::int64_t>(static_cast<std::int64_t>(settings.cue_bars->high), std::ssize(bars));
  return bars[first + bar_in_section % (end - first)];
}

const Meter& meter_in(const Settings& settings, std::int64_t bar_in_section) {
  return settings.cue_bars ? bar_of_cue(settings, bar_in_section).meter : settings.meter;
}

}  // namespace crosstown::composer

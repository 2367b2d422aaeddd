#include "midi/conductor_track.hpp"

#include <bit>
#include <utility>

namespace crosstown::midi {

namespace {

std::string time_signature(const Meter& meter) {
  constexpr int clocks_a_beat = 24;
  constexpr char thirty_seconds_per_beat = 8;
  const std::vector<BeatTicks> pulses = meter.pulses();
  const bool is_even = pulses[1] * (std::ssize(pulses) - 1) == meter.length();
  const BeatTicks click = std::min(is_even ? pulses[1] : meter.unit(), one_beat * 4);
  return {static_cast<char>(meter.numerator),
          static_cast<char>(std::countr_zero(static_cast<unsigned>(meter.denominator))),
          static_cast<char>(click * clocks_a_beat / one_beat), thirty_seconds_per_beat};
}

/// MIDI knows only major and minor, and no more than seven sharps or flats.
std::string key_signature(theory::Key key) {
  return {static_cast<char>(theory::within(key.signature(), -7, 7)),
          static_cast<char>(key.mode == theory::KeyMode::minor)};
}

}  // namespace

ConductorTrack::ConductorTrack(std::string_view title, const Timeline& timeline)
    : track_(title), timeline_(timeline), tempo_(timeline.tempo_at({})), meter_(timeline.bar_at({}).meter) {}

// Chords are plain text, so that a DAW's list of markers shows the form.
void ConductorTrack::play(const score::Cue& cue) {
  if (cue.beat > instant_) {
    write_instant();
    instant_ = cue.beat;
  }
  match(
      cue.what, [&](const score::TempoChange& change) { tempo_ = change.tempo; },
      [&](const score::MeterChange& change) {
        meter_ = change.meter;
        if (timeline_.next_bar_line(instant_) != instant_) written_meter_.clear();
      },
      [&](const score::Clip& clip) {
        if (clip.begins()) texts_.emplace_back(Meta::cue_point, clip.layer->name + ": " + clip.name);
      },
      [&](const score::Standstill& /*pause*/) { texts_.emplace_back(Meta::marker, "pause"); },
      [&](const score::SectionChange& change) { texts_.emplace_back(Meta::marker, change.name); },
      [&](const score::ScenarioChange& change) { texts_.emplace_back(Meta::marker, change.name); },
      [&](const score::HarmonyChange& change) {
        if (change.outcome == score::Outcome::timeout) return;
        if (change.chord) texts_.emplace_back(Meta::text, change.chord->symbol);
        else texts_.emplace_back(Meta::marker, change.scale_name());
        key_ = change.key;
      },
      [&](const score::Remark& remark) {
        if (!remark.marker.empty() && std::exchange(marker_, remark.marker) != remark.marker)
          texts_.emplace_back(Meta::marker, remark.marker);
      });
}

void ConductorTrack::finish(BeatTicks end, ByteSink& sink) {
  write_instant();
  keep_time_before(end + BeatTicks{1});
  track_.finish(end, sink);
}

void ConductorTrack::write_instant() {
  keep_time_before(instant_);
  write_signatures();
  if (tempo_ != timeline_.tempo_at(instant_)) {
    timeline_.change_tempo(instant_, tempo_);
    next_correction_ = instant_;
  }
  keep_time_before(instant_ + BeatTicks{1});
  for (const auto& [kind, text] : std::exchange(texts_, {})) track_.meta(instant_, kind, text);
}

void ConductorTrack::write_signatures() {
  const auto write_if_new = [&](Meta kind, std::string& written, const std::string& data) {
    if (std::exchange(written, data) != data) track_.meta(instant_, kind, data);
  };
  if (written_meter_.empty() || meter_ != timeline_.bar_at(instant_).meter) {
    timeline_.change_meter(instant_, meter_);
    write_if_new(Meta::metre, written_meter_, time_signature(meter_));
  }
  if (const auto key = std::exchange(key_, {})) write_if_new(Meta::key, written_key_, key_signature(*key));
}

void ConductorTrack::keep_time_before(BeatTicks end) {
  constexpr BeatTicks span = one_beat * 256;
  while (next_correction_ < end) {
    const BeatTicks at = next_correction_;
    player_time_ += beat_length_ * (at - std::exchange(corrected_at_, at)).count;
    next_correction_ = at + span;
    const Micros beat_length =
        (timeline_.time_at(next_correction_) * one_beat.count - player_time_ + Micros{span.count / 2}) /
        span.count;
    if (std::exchange(beat_length_, beat_length) != beat_length)
      track_.meta(at, Meta::tempo, big_endian(beat_length.count, 3));
  }
}

}  // namespace crosstown::midi

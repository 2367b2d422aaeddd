#include "runtime/notifier.hpp"

namespace crosstown::runtime {

std::optional<Moment> Audience::moment_of(const score::Cue& cue) {
  if (const auto* note = std::get_if<score::Note>(&cue.what))
    return Moment{.track = keep(note->layer->name),
                  .label = keep(note->sound->name),
                  .frame = cue.frame.count,
                  .beat = in_beats(cue.beat),
                  .pitch = note->pitch.value_or(-1),
                  .gain = note->gain,
                  .pan = note->pan,
                  .group = note->group.value};
  const auto* clip = std::get_if<score::Clip>(&cue.what);
  if (clip == nullptr || !clip->begins()) return std::nullopt;
  return Moment{.track = keep(clip->layer->name),
                .label = keep(clip->name),
                .frame = cue.frame.count,
                .beat = in_beats(cue.beat),
                .gain = 1,
                .pan = clip->course.pan};
}

void Notifier::play(const score::Cue& cue) {
  constexpr theory::Pitch middle_c = 60;
  if (const std::optional<Moment> onset = audience_.moment_of(cue)) {
    count_beats_through(cue.frame);
    return tell(*onset);
  }
  match(
      cue.what, [&](const score::MeterChange& /*change*/) { count_from(cue); },
      [&](const score::HarmonyChange& change) {
        if (change.outcome == score::Outcome::timeout) return;
        tones_ = 0;
        for (const theory::PitchClass tone : change.scale.pitch_classes()) tones_ |= 1 << tone.number();
        root_ = change.scale.root().from(middle_c);
        tell_of_change(cue, "harmony", change.chord ? change.chord->symbol : change.scale_name());
      },
      [&](const score::SectionChange& change) { tell_of_change(cue, "section", change.name); },
      [&](const score::ScenarioChange& change) {
        in_force_.erase("section");
        tell_of_change(cue, "scenario", change.name);
      });
}

// The bar that begins here may yet get a new metre, so its own beat is not counted.
void Notifier::tell_of_change(const score::Cue& cue, std::string_view track, const std::string& name) {
  count_beats_through(cue.frame - Frames{1});
  tell({.track = track,
        .label = audience_.keep(name),
        .frame = cue.frame.count,
        .beat = in_beats(cue.beat),
        .pitch = track == "harmony" ? root_ : -1,
        .tones = tones_});
}

// A transition may begin a bar between two beats, or in its middle.
void Notifier::count_from(const score::Cue& cue) {
  count_beats_through(cue.frame - Frames{1});
  const Bar bar = timeline_.bar_at(cue.beat);
  if (cue.beat > last_beat_)
    next_beat_ = std::min(bar.start + round_up(cue.beat - bar.start, one_beat), bar.end());
}

void Notifier::begin_at(Frames frame) {
  quiet_until_ = frame;
  const BeatTicks tick = std::max(BeatTicks{}, timeline_.tick_at(frame) - BeatTicks{1});
  const Bar bar = timeline_.bar_at(tick);
  next_beat_ = std::min(bar.start + round_up(tick - bar.start, one_beat), bar.end());
}

void Notifier::count_beats_through(Frames frame) {
  while (timeline_.frame_at(next_beat_) <= frame) {
    const Moment beat{
        .track = "beat", .frame = timeline_.frame_at(next_beat_).count, .beat = in_beats(next_beat_)};
    const Bar bar = timeline_.bar_at(next_beat_);
    if (next_beat_ == bar.start) tell({.track = "bar", .frame = beat.frame, .beat = beat.beat});
    tell(beat);
    last_beat_ = next_beat_;
    next_beat_ = std::min(next_beat_ + one_beat, bar.end());
  }
  if (frame >= quiet_until_) tell_what_is_in_force();
}

void Notifier::tell_what_is_in_force() {
  if (in_force_.empty()) return;
  auto standing = std::exchange(in_force_, {});
  for (const std::string_view track : {"scenario", "section", "harmony"}) {
    if (!standing.contains(track)) continue;
    standing[track].frame = quiet_until_.count;
    tell(standing[track]);
  }
}

void Notifier::tell(const Moment& moment) {
  if (moment.frame < quiet_until_.count) {
    if (moment.tones != 0) in_force_[moment.track] = moment;
    return;
  }
  tell_what_is_in_force();
  audience_.ahead.tell(moment, std::max(quiet_until_, rendered_.load()));
  moments_.enqueue(moment);
}

void Notifier::tell_of_block(Frames start, Frames end) {
  for (const Moment* next = moments_.peek(); next != nullptr && next->frame < end.count;
       next = moments_.peek()) {
    audience_.on_time.tell(*next, start);
    moments_.pop();
  }
}

}  // namespace crosstown::runtime

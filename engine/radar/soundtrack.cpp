#include "radar/soundtrack.hpp"

#include "core/maths.hpp"

namespace crosstown::radar {

Soundtrack::Soundtrack(const Chart& chart, const Run& run, const SongPresets& presets, SampleRate rate)
    : chart_(chart), rate_(rate), band_(chart.song, presets, rate), sequencer_(chart, rate) {
  std::ranges::copy_if(run.shots, std::back_inserter(hits_), &Shot::is_hit);
  std::ranges::stable_sort(hits_, {}, &Shot::time);
  if (run.has_sunk) sinking_ = rate.frames(run.end);
  Micros last_bang = run.end;
  for (const midi::Marker& marker : chart.song.markers) {
    if (marker.text == explosion_label)
      last_bang = std::max(last_bang, chart.song.tempo.time_at(marker.start));
  }
  fade_start_ = std::max(band_.end(), rate.frames(last_bang + one_second));
  length_ = fade_start_ + rate.frames(seconds(1.6));
  sequencer_.listeners().add(explosion_label, [this](const Moment& label) {
    const Frames at{label.frame};
    if (std::exchange(last_label_, at) != at) add_explosion(at, 0.6, -300, 0);
  });
}

void Soundtrack::play_until(Frames end, score::CueSink& sink) {
  const Frames start = std::exchange(position_, end);
  const auto is_due = [&](Frames frame) { return start <= frame && frame < end; };
  const std::vector<midi::SongNote>& notes = chart_.song.notes;
  for (; next_hit_ < hits_.size() && is_due(rate_.frames(hits_[next_hit_].time())); ++next_hit_)
    add_hit(hits_[next_hit_]);
  sequencer_.advance(end - start);
  if (sinking_ && is_due(*sinking_)) {
    // The rest of the song is heard from the sea bed.
    add_explosion(*sinking_, 0.9, -700, 0);
    due_.push_back({*sinking_, score::Effects{.low_pass_hertz = 700}});
  }
  for (; next_note_ < notes.size() && is_due(rate_.frames(notes[next_note_].time)); ++next_note_)
    due_.push_back({rate_.frames(notes[next_note_].time), band_.note_for(notes[next_note_])});
  if (is_due(fade_start_)) due_.push_back({fade_start_, score::FadeOut{rate_.frames(seconds(1.5))}});

  std::ranges::stable_sort(due_, {}, &Due::frame);
  for (const Due& due : due_) {
    play_controls_before(due.frame + Frames{1}, sink);
    match(
        due.what, [&](const BandNote& played) { start_note(played, due.frame, sink); },
        [&](const score::Effects& effects) {
          sink.play({{}, due.frame, effects});
        },
        [&](const score::FadeOut& fade) {
          sink.play({{}, due.frame, fade});
        });
  }
  due_.clear();
  play_controls_before(end, sink);
}

// The ping is the enemy's own note, high up, so it is in tune. It comes from the enemy's side of the radar.
void Soundtrack::add_hit(const Shot& shot) {
  constexpr PerEnum<Grade, double> gains{{0.16, 0.12, 0.08}};
  const Frames at = rate_.frames(shot.time());
  const double pan = 0.7 * maths::sin(maths::two_pi * degrees_of(shot.slot) / 360);
  add_effect(at, {.layer = song_layer("ui"),
                  .sound = &sounds::tick,
                  .length = rate_.frames(seconds(0.2)),
                  .pitch = theory::PitchClass(chart_.note_of(chart_.beats[shot.beat]).pitch).from(79),
                  .gain = gains[shot.grade],
                  .pan = pan,
                  .fade_out = rate_.frames(seconds(0.1))});
  add_explosion(at, gains[shot.grade] * 0.6, 700, pan);
}

// A slowed snare is the roar, and a kick is the thump.
void Soundtrack::add_explosion(Frames at, double gain, double cents, double pan) {
  score::Note part{.layer = song_layer("warning"),
                   .sound = &sounds::boom,
                   .length = rate_.frames(seconds(0.8)),
                   .cents = cents,
                   .gain = gain,
                   .pan = pan,
                   .fade_out = rate_.frames(seconds(0.2))};
  add_effect(at, part);
  part.sound = &sounds::bap;
  part.cents -= 1700;
  add_effect(at, part);
}

void Soundtrack::start_note(BandNote played, Frames at, score::CueSink& sink) {
  while (!voice_ends_.empty() && voice_ends_.top() <= at) voice_ends_.pop();
  if (voice_ends_.size() == most_voices) {
    ++dropped_;
    return;
  }
  voice_ends_.push(at + played.ringing());
  played.note.id = {next_id_.value++};
  sink.play({{}, at, std::move(played.note)});
}

void Soundtrack::play_controls_before(Frames end, score::CueSink& sink) {
  const std::vector<score::Cue>& controls = band_.controls();
  for (; next_control_ < controls.size() && controls[next_control_].frame < end; ++next_control_)
    sink.play(controls[next_control_]);
}

}  // namespace crosstown::radar

#include "composer/clip_layer.hpp"

#include <algorithm>

namespace crosstown::composer {

namespace {

/// For a pickup whose lap will not come after all.
constexpr Micros withdrawal = seconds(0.1);

/// The name under which the layers noted the place that the form is going back to.
const std::string* resumed_by(const FormPlace& place) {
  if (place.has_looped) return &loop_memory;
  return place.resumes ? &place.section : nullptr;
}

}  // namespace

void ClipLayer::Run::keep(State& state) {
  std::size_t count = clips.size();
  state("clips count variation layout origin lap_end", clips, count, variation, layout, origin, lap_end);
  state("counted_at is_heard is_enabled fade voice", counted_at, is_heard, is_enabled, fade, voice);
  if (clips.size() == count && variation < count) return;
  // It has lost another of its clips, so it goes on alone with the one that was playing.
  std::erase_if(clips, [this](const WrittenClip& clip) { return clip.audio != layout.audio.file; });
  variation = 0;
  if (clips.empty()) fail("a layer has no clip");
}

void ClipLayer::keep(State& state) {
  state("run pickup rests had_clip draws", run_, pickup_, rests_, had_clip_, draws_);
  state("last_variation memories", last_variation_, memories_);
}

void ClipLayer::remember(const std::string& name, BeatTicks now, BeatTicks position) {
  if (!run_) return;
  const bool is_over = run_->lap_end == now;
  memories_[name] = {is_over ? std::filesystem::path() : run_->clips[run_->variation].audio->path,
                     run_->position_at(now) - position};
}

// It changes nothing, so that a pickup can ask what the lap after it will be.
std::size_t ClipLayer::draw(const Clips& clips) const {
  if (clips.size() == 1) return 0;
  std::vector<std::size_t> others;
  for (std::size_t index = 0; index < clips.size(); ++index) {
    if (clips[index].audio->path != last_variation_) others.push_back(index);
  }
  return others.empty() ? 0 : Rng(seed_, "clips of " + row_->name, draws_).pick(others);
}

// With no position, it is at the start of a lap after the first.
ClipLayer::Run ClipLayer::run_at(const Clock& clock, BeatTicks at, const Clips& clips, std::size_t variation,
                                 ClipPace pace, std::optional<BeatTicks> position) {
  Run run{clips, variation, clips[variation].layout_in(pace.tempo, pace.meter, clock.timeline().rate())};
  const BeatTicks within = run.layout.within(position.value_or(run.layout.intro));
  run.origin = clock.timeline().frame_at(at) - run.layout.frame_at(within);
  run.lap_end = at + run.layout.intro + run.layout.lap - within;
  return run;
}

ClipLayer::Run ClipLayer::run_in_section(const ClipMoment& now, const Clips& clips, ClipPace pace,
                                         BeatTicks position, const std::string* resumed) const {
  const auto memory = resumed != nullptr ? memories_.find(*resumed) : memories_.end();
  std::size_t variation = draw(clips);
  if (memory != memories_.end()) {
    position += memory->second.lead;
    for (std::size_t index = 0; index < clips.size(); ++index) {
      if (clips[index].audio->path == memory->second.variation) variation = index;
    }
  }
  return run_at(now.clock, now.clock.now(), clips, variation, pace, position);
}

// One that was not heard keeps its place only while the music that it belongs with does.
bool ClipLayer::carries_on(const ClipMoment& now, const ClipSettings& keys) const {
  const FormPlace& place = now.form.place();
  if (run_->clips != keys.clip) return false;
  if (!now.enters) return true;
  const bool has_its_tempo = run_->layout.tempo == now.pace.tempo;
  const Run fresh = run_in_section(now, keys.clip, now.pace, now.position, resumed_by(place));
  const BeatTicks position = run_->layout.within(run_->position_at(now.clock.now()));
  if (has_its_tempo && position == fresh.position_at(now.clock.now())) return true;
  if (place.restarts_clips || now.clock.opened_at() == now.clock.now())
    return !place.restarts_clips && place.is_carried_over && has_its_tempo;
  if (run_->is_enabled && keys.enabled) return true;
  return has_its_tempo && (place.shares_clip || !(place.is_placed || place.resumes || now.clock.is_at_cut()));
}

void ClipLayer::depart(ClipMoment& now, const ClipSettings& keys) {
  const FormPlace& place = now.form.place();
  const bool begins_phrase =
      now.clock.is_on_bar_line() && place.bar_in_section % now.form.settings().phrase_bars == 0;
  if (now.enters || begins_phrase) rests_ = now.form.rests_in(*row_, now.form.this_bar());
  had_clip_ = run_.has_value();
  if (!run_) return;
  const bool goes_on = carries_on(now, keys);
  if (run_->is_heard && (!goes_on || !keys.enabled || rests_))
    leave(now, keys, now.fades.out.value_or(keys.fade));
  if (!goes_on) run_.reset();
}

// Under a fade the clip goes on, so it needs the lap that is due.
void ClipLayer::leave(ClipMoment& now, const ClipSettings& keys, Micros fade) {
  if (fade > Micros{} && now.clock.now() >= run_->lap_end) {
    begin_lap({now.clock, now.form, now.voices, {run_->layout.tempo, run_->layout.meter}}, keys);
  } else if (fade > Micros{} && pickup_ && pickup_->run.clips == run_->clips) {
    now.voices.adopt(std::exchange(pickup_, {})->run.voice);
  }
  now.has_cut |= now.voices.leave(row_->name, now.clock.frames(fade));
  run_->is_heard = false;
}

void ClipLayer::stop(ClipMoment& now, Micros fade) {
  if (pickup_) now.voices.close(std::exchange(pickup_, {})->run.voice, now.clock.frames(withdrawal));
  if (run_ && run_->is_heard) leave(now, {}, now.clock.now() >= run_->lap_end ? Micros{} : fade);
  run_.reset();
}

void ClipLayer::arrive(const ClipMoment& now, const ClipSettings& keys,
                       const std::vector<ClipLayer>& others) {
  if (keys.clip.empty()) return;
  const FormPlace& place = now.form.place();
  const BeatTicks tick = now.clock.now();
  if (!run_) {
    Run run =
        run_in_section(now, keys.clip, now.pace, now.position, now.enters ? resumed_by(place) : nullptr);
    const auto leads = [&](const ClipLayer& other) {
      return other.had_clip_ && other.run_ && other.run_->is_heard &&
             other.run_->layout.lap == run.layout.lap;
    };
    const auto leader = std::ranges::find_if(others, leads);
    if (!had_clip_ && place.shares_clip && !place.is_placed && leader != others.end())
      run = run_at(now.clock, tick, run.clips, run.variation, now.pace,
                   run.layout.intro + leader->run_->position_at(tick) - leader->run_->layout.intro);
    take(std::move(run));
  }
  run_->is_enabled = keys.enabled;
  follow_tempo(now.clock);
  if (tick >= run_->lap_end) begin_lap(now, keys);
  if (!run_->is_heard && keys.enabled && !rests_) return come_in(now, keys);
  if (!now.enters || !run_->is_heard || run_->fade.end() <= now.clock.frame()) return;
  run_->fade =
      run_->fade.turned(now.clock.frame(), 1, now.clock.frames(now.fades.in.value_or(score::clip_edge)));
  now.voices.refade(row_->name, run_->fade);
}

// A clip keeps its own speed, so at another tempo it has as many bars as it has time for.
void ClipLayer::follow_tempo(const Clock& clock) {
  if (!run_->layout.is_measured || std::exchange(run_->counted_at, clock.tempo()) == clock.tempo()) return;
  const Frames end = run_->origin +
                     run_->layout.audio.file->at_rate(run_->layout.audio.file->length, run_->layout.rate) +
                     clock.frames(instruments::clip_leeway);
  const BeatTicks last = clock.timeline().tick_at(std::max(end, clock.frame()));
  run_->lap_end = std::max(clock.timeline().bar_at(last).start, clock.next_bar_line());
}

void ClipLayer::take(Run run) {
  last_variation_ = run.clips[run.variation].audio->path;
  ++draws_;
  run.counted_at = run.layout.tempo;
  run_ = std::move(run);
}

void ClipLayer::begin_lap(const ClipMoment& now, const ClipSettings& keys) {
  const Run last = *run_;
  take(run_at(now.clock, now.clock.now(), last.clips, draw(last.clips), now.pace, {}));
  run_->is_heard = last.is_heard;
  run_->is_enabled = last.is_enabled;
  run_->fade = last.fade;
  if (!last.is_heard) return;
  now.voices.splice(last.voice);
  if (has_led_in(now.voices)) return;
  const bool follows_seam = last.layout.audio.seam && run_->layout.audio.seam;
  score::Clip clip = cue_for(*run_, now.clock.frame(), !follows_seam, keys.pan);
  clip.step = score::ClipStep::lap;
  run_->voice = now.voices.start(clip, ClipVoices::Role::playing);
}

void ClipLayer::come_in(const ClipMoment& now, const ClipSettings& keys) {
  const Frames frame = now.clock.frame();
  const Frames fade = frame == Frames{} ? frame : now.clock.frames(now.fades.in.value_or(keys.fade));
  run_->is_heard = true;
  run_->fade = {};
  const std::optional<double> power = now.voices.take_back(row_->name, run_->clips);
  if (!power && has_led_in(now.voices)) return;
  if (fade > Frames{}) run_->fade = {power.value_or(0), 1, frame, fade};
  score::Clip clip = cue_for(*run_, frame, frame > Frames{}, keys.pan);
  if (power) clip.course.opening.length = now.clock.frames(score::clip_edge);
  else if (now.has_cut && frame == run_->origin) clip.course.settling = now.clock.frames(score::clip_edge);
  run_->voice = now.voices.start(clip, ClipVoices::Role::playing);
}

bool ClipLayer::has_led_in(ClipVoices& voices) {
  const Frames near = run_->layout.rate.frames(instruments::clip_leeway);
  if (!pickup_ || pickup_->run.clips != run_->clips || pickup_->run.variation != run_->variation ||
      std::abs((pickup_->run.origin - run_->origin).count) > near.count)
    return false;
  run_->origin = pickup_->run.origin;
  voices.adopt(run_->voice = std::exchange(pickup_, {})->run.voice);
  return true;
}

// A clip that opens with its first frame keeps its attack.
score::Clip ClipLayer::cue_for(const Run& run, Frames opens_at, bool is_soft, double pan) const {
  score::ClipCourse course = run.layout.course_from(run.origin);
  course.opening = {opens_at,
                    is_soft && opens_at > run.origin ? run.layout.rate.frames(score::clip_edge) : Frames{}};
  course.fade = run.fade;
  course.pan = pan;
  return {.layer = row_, .name = run.clips[run.variation].file, .audio = run.layout.audio, .course = course};
}

// It belongs to whatever follows, which may change until the last moment. A clip that fades in has none.
std::optional<ClipLayer::Pickup> ClipLayer::coming_pickup(const ClipMoment& now,
                                                          const ClipSettings& keys) const {
  const BeatTicks bar_line = now.clock.bar().end();
  const BarView next = now.form.coming_bar();
  const auto& next_keys = *next.settings.layers.at(*row_).own.as<ClipSettings>();
  const bool enters = next.form.entries != now.form.place().entries;
  const Fades fades = enters ? next.form.fades : Fades{};
  const bool rests = enters || next.form.bar_in_section % next.settings.phrase_bars == 0
                         ? now.form.rests_in(*row_, next)
                         : rests_;
  const bool plays_next = now.form.has_coming_bar() && next_keys.enabled && !rests && !next_keys.clip.empty();
  const bool is_the_same = run_ && run_->clips == next_keys.clip && !(enters && next.form.restarts_clips);
  const bool has_no_fade_in = fades.in.value_or(next_keys.fade) == Micros{};
  if (plays_next && enters && !is_the_same && has_no_fade_in && next.form.bar_in_section == 0 &&
      next.form.entry_place == BeatTicks{}) {
    const ClipPace pace{next.settings.tempo, next.settings.meter};
    return {{run_at(now.clock, bar_line, next_keys.clip, draw(next_keys.clip), pace, BeatTicks{}), bar_line}};
  }
  if (!run_) return std::nullopt;
  const bool goes_on = plays_next && is_the_same && (run_->is_heard || has_no_fade_in);
  const bool fades_out =
      run_->is_heard && now.form.has_coming_bar() && fades.out.value_or(keys.fade) > Micros{};
  if (run_->lap_end >= bar_line ? !goes_on && !fades_out : !run_->is_heard) return std::nullopt;
  Pickup pickup{run_at(now.clock, run_->lap_end, run_->clips, draw(run_->clips), now.pace, {}),
                run_->lap_end};
  if (run_->is_heard) pickup.run.fade = run_->fade;
  return pickup.run.layout.pickup() > Frames{} ? std::optional(pickup) : std::nullopt;
}

BeatTicks ClipLayer::look_ahead(const ClipMoment& now, const ClipSettings& keys) {
  const Timeline& timeline = now.clock.timeline();
  const BeatTicks lap_end = run_ ? run_->lap_end : now.clock.bar().end();
  std::optional<Pickup> coming = coming_pickup(now, keys);
  if (pickup_ &&
      !(coming && coming->bar_line == pickup_->bar_line && coming->run.clips == pickup_->run.clips))
    now.voices.close(std::exchange(pickup_, {})->run.voice, now.clock.frames(withdrawal));
  if (pickup_ || !coming || coming->run.origin >= timeline.frame_at(coming->bar_line)) return lap_end;
  const Frames origin = coming->run.origin;
  const Frames frame = now.clock.frame();
  if (origin >= timeline.frame_at(now.clock.now() + BeatTicks{1})) {
    const BeatTicks tick = timeline.tick_at(origin);
    return std::min(lap_end, timeline.frame_at(tick) > origin ? tick - BeatTicks{1} : tick);
  }
  // One that should have begun is left out, unless it is longer than the bar that leads to it.
  const bool is_too_late = frame - origin > now.clock.frames(instruments::clip_leeway);
  if (is_too_late && !(now.clock.is_on_bar_line() && frame > Frames{})) return lap_end;
  score::Clip clip = cue_for(coming->run, std::max(origin, frame), true, keys.pan);
  if (run_ && run_->is_heard && run_->clips == coming->run.clips) clip.step = score::ClipStep::lap;
  coming->run.voice = now.voices.start(clip, ClipVoices::Role::free);
  pickup_ = std::move(coming);
  return lap_end;
}

void ClipLayer::list_next(const ClipMoment& now, const ClipSettings& keys, score::ClipsAhead& ahead) const {
  if (!run_ || !keys.enabled) return;
  const Frames length = now.clock.frames(ready_length);
  const ClipLayout next =
      run_at(now.clock, run_->lap_end, run_->clips, draw(run_->clips), now.pace, {}).layout;
  ahead.parts.push_back({next.audio, next.loop_start - next.pickup(), length});
  if (rests_ && (now.form.place().bar_in_section + 1) % now.form.settings().phrase_bars == 0)
    ahead.parts.push_back(
        {run_->layout.audio, now.clock.timeline().frame_at(now.clock.bar().end()) - run_->origin, length});
}

void ClipLayer::list_entry(const ClipMoment& now, const Clips& clips, const Section& section,
                           const FormCursor::Entry& entry, score::ClipsAhead& ahead) const {
  const Frames length = now.clock.frames(ready_length);
  if (run_ && run_->clips == clips) {
    if (!run_->is_enabled)
      ahead.parts.push_back(
          {run_->layout.audio, now.clock.timeline().frame_at(now.clock.bar().end()) - run_->origin, length});
    if (run_->is_enabled && !section.restart) return;
  }
  const Run run = run_in_section(now, clips, {section.tempo, section.meter},
                                 section.meter.length() * entry.bar + entry.place,
                                 entry.resumes ? &section.name : nullptr);
  const Frames from = now.clock.frame() - run.origin;
  ahead.parts.push_back({run.layout.audio, from,
                         length + (entry.moves ? run.layout.frames_in(one_beat * 2) : Frames{}),
                         entry.moves});
  if (from > Frames{}) ahead.parts.push_back({run.layout.audio, {}, length});
}

}  // namespace crosstown::composer

#include "composer/clip_layers.hpp"

#include "composer/performance.hpp"

namespace crosstown::composer {

namespace {

/// For a clip that the end of the piece, or another scenario, comes in the middle of.
constexpr Micros parting_fade = seconds(1.5);

Frames pickup_of(const WrittenClip& stinger, const Clock& clock) {
  return Timeline(stinger.own_tempo().value_or(clock.tempo()), clock.timeline().rate())
      .frame_at(stinger.pickup.value_or(BeatTicks{}));
}

}  // namespace

ClipLayers::ClipLayers(Performance& performance, const Handover* handover)
    : performance_(performance), clock_(performance.clock), voices_(clock_, performance.piece.sink) {
  if (const ClipLayers* before = handover != nullptr ? handover->before.parts.find<ClipLayers>() : nullptr) {
    voices_.follow_on(before->voices_, performance.piece.former_layers);
    left_behind_ = before->layers_;
    for (ClipLayer& layer : left_behind_) layer.move_to(performance.piece.former_layers.copy_of(layer.row()));
  }
  for (const LayerSettings& layer : performance.settings().layers) {
    if (layer.own.as<ClipSettings>() == nullptr) continue;
    const auto old =
        std::ranges::find(left_behind_, layer.row->name, [](const ClipLayer& one) { return one.row().name; });
    if (old == left_behind_.end() || !handover->keeps_place) {
      layers_.emplace_back(*layer.row, performance.piece.seed);
      continue;
    }
    layers_.emplace_back(*old).move_to(*layer.row);
    left_behind_.erase(old);
  }
  // A change of tempo comes on a sixteenth, and may move a pickup or the end of a lap.
  if (!layers_.empty())
    clock_.every(
        one_beat / 4, [this] { follow(); }, Phase::clips);
  wake_at(clock_.now());
}

const ClipSettings& ClipLayers::keys_of(const ClipLayer& layer) const {
  return *performance_.settings().layers.at(layer.row()).own.as<ClipSettings>();
}

ClipMoment ClipLayers::moment() {
  const Bar bar = clock_.bar();
  const Settings& settings = performance_.settings();
  return {clock_,
          performance_.form(),
          voices_,
          {settings.cue_bars ? clock_.tempo() : settings.tempo, bar.meter},
          bar.meter.length() * performance_.form().place().bar_in_section + (clock_.now() - bar.start)};
}

void ClipLayers::wake_at(BeatTicks tick) {
  const bool has_work = !layers_.empty() || !left_behind_.empty() || !stingers_.empty();
  if (!has_work || performance_.form().is_closing() || !wakes_.insert(tick).second) return;
  clock_.at(tick, wake_(tick), Phase::clips);
}

void ClipLayers::keep(State& state) {
  state("voices stingers wakes place section_start", voices_, stingers_, wakes_, place_, section_start_);
  state.field("layers", [this](State& all) {
    for (ClipLayer& layer : layers_) all.field(layer.row().name, layer);
  });
}

void ClipLayers::on_resume() {
  voices_.resume();
  if (!layers_.empty()) list_what_may_come(moment());
}

void ClipLayers::follow() {
  const FormPlace& place = performance_.form().place();
  ClipMoment now = moment();
  now.enters = !place_ || place_->entries != place.entries;
  if (now.enters) now.fades = place.fades;
  const bool marks_loop = place.laps == 1 && (!place_ || place_->laps != 1);
  for (ClipLayer& layer : layers_) {
    if (now.enters && place_) layer.remember(place_->section, clock_.now(), clock_.now() - section_start_);
  }
  if (now.enters && place_) voices_.refade_leaving(clock_.frames(now.fades.out.value_or(score::clip_edge)));
  for (ClipLayer& layer : std::exchange(left_behind_, {})) layer.stop(now, parting_fade);
  for (ClipLayer& layer : layers_) layer.depart(now, keys_of(layer));
  for (ClipLayer& layer : layers_) layer.arrive(now, keys_of(layer), layers_);
  for (ClipLayer& layer : layers_) {
    if (marks_loop) layer.remember(loop_memory, clock_.now(), now.position);
    wake_at(std::max(clock_.now() + BeatTicks{1}, layer.look_ahead(now, keys_of(layer))));
  }
  place_ = place;
  section_start_ = clock_.now() - now.position;
  play_stingers();
  if (now.enters || clock_.now() >= next_list_) list_what_may_come(now);
  voices_.announce();
}

void ClipLayers::on_event(const events::Event& event) {
  if (event.as<events::End>() == nullptr) return;
  ClipMoment now = moment();
  for (std::vector<ClipLayer>* layers : {&left_behind_, &layers_}) {
    for (ClipLayer& layer : *layers) layer.stop(now, parting_fade);
  }
  voices_.announce();
}

void ClipLayers::sting(const WrittenClip& clip, const Signal& signal, std::optional<Trigger> trigger) {
  const Timeline& timeline = clock_.timeline();
  const Frames earliest = clock_.frame() + pickup_of(clip, clock_);
  BeatTicks landing = signal.at.next(clock_);
  if (timeline.frame_at(landing + signal.after) < earliest)
    landing = signal.at.next(Clock(timeline, timeline.tick_at(earliest) - signal.after));
  stingers_.push_back({clip, performance_.settings().layers.named(signal.layer->name).row.get(),
                       landing + signal.after, trigger});
  wake_at(clock_.now());
}

void ClipLayers::play_stingers() {
  const Timeline& timeline = clock_.timeline();
  for (const Stinger& stinger : std::vector(std::exchange(stingers_, {}))) {
    const Frames origin = timeline.frame_at(stinger.bar_line) - pickup_of(stinger.clip, clock_);
    if (origin >= timeline.frame_at(clock_.now() + BeatTicks{1}) && stinger.bar_line > clock_.now()) {
      stingers_.push_back(stinger);
      wake_at(std::max(clock_.now() + BeatTicks{1}, timeline.tick_at(origin) - BeatTicks{1}));
      continue;
    }
    const auto* const keys = performance_.settings().layers.at(*stinger.layer).own.as<ClipSettings>();
    score::Clip clip{.layer = stinger.layer,
                     .name = stinger.clip.file,
                     .audio = {stinger.clip.audio},
                     .step = score::ClipStep::stinger};
    clip.course = {.origin = origin,
                   .opening = {std::max(origin, clock_.frame())},
                   .length = clip.audio.length_at(timeline.rate()),
                   .pan = keys != nullptr ? keys->pan : 0};
    if (stinger.trigger) clip.cause = clock_.cause(*stinger.trigger);
    voices_.start(clip, ClipVoices::Role::free);
  }
}

// A game may call for any section, but those that the score itself can lead to come first.
void ClipLayers::list_what_may_come(const ClipMoment& now) {
  const Composition& composition = performance_.keys.composition();
  score::ClipsAhead ahead;
  for (const ClipLayer& layer : layers_) layer.list_next(now, keys_of(layer), ahead);
  for (const Signal& signal : composition.signals) {
    for (const WrittenClip& clip : signal.clip)
      ahead.parts.push_back({{clip.audio}, {}, clock_.frames(ready_length)});
  }
  next_list_ = clock_.bar().end();
  for (const std::size_t index : performance_.form().likely_sections()) {
    const Section& section = composition.sections[index];
    const FormCursor::Entry entry = performance_.form().entry_to(index);
    for (const ClipLayer& layer : layers_) {
      const auto clips = section.clips.find(layer.row().index);
      if (clips == section.clips.end()) continue;
      layer.list_entry(now, clips->second, section, entry, ahead);
      if (entry.moves) next_list_ = std::min(*next_list_, clock_.now() + one_beat);
    }
  }
  performance_.voices.announce(std::move(ahead));
}

}  // namespace crosstown::composer

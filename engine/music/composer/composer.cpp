#include "composer/composer.hpp"

#include <algorithm>

#include "composer/chart.hpp"
#include "composer/desk.hpp"
#include "composer/effects.hpp"
#include "composer/metro/metro.hpp"
#include "composer/network.hpp"
#include "composer/signals.hpp"
#include "core/limits.hpp"

namespace crosstown::composer {

Composer::Composer(Piece piece, const Town& town, Seed seed, SampleRate rate, score::CueSink& sink,
                   Warn forgive)
    : town_(town),
      sink_(sink),
      forgive_(std::move(forgive)),
      timeline_({}, rate),
      script_(std::move(piece.script)),
      stage_(std::make_unique<Stage>(*piece.composition, town, seed, timeline_, sink)) {}

void Composer::start() {
  stage_->voices.announce(score::TempoChange{stage_->tempo()});
  make_parts(nullptr);
}

void Composer::make_parts(const Form* before) {
  add_part<Pace>(add_part<MixDesk>());
  form_ = &add_part<Form>(before);
  parts_.push_back(make_entries(*stage_));

  const bool is_metro = stage_->settings.is_metro();
  auto& network = add_part<NetworkHarmony>();
  Groove* const groove = is_metro ? nullptr : &add_part<Groove>();
  if (is_metro) {
    for (const auto make_part : {make_sliding_window, make_flams}) parts_.push_back(make_part(*stage_));
  }
  parts_.push_back(make_chart(*stage_));
  add_part<Nightfall>();
  add_part<MixEffects>();
  auto& signals = add_part<Signals>(*form_);

  std::vector<const LayerSettings*> layers;
  for (const LayerSettings& layer : stage_->settings.layers) layers.push_back(&layer);
  std::ranges::stable_sort(layers, {}, [](const LayerSettings* layer) { return layer->row->turn; });
  for (const LayerSettings* layer : layers) parts_.push_back(layer->make(*stage_));

  if (script_ != nullptr)
    parts_.push_back(
        std::make_unique<HookCaller>(Controls{*stage_, *form_, signals, network, groove}, *script_));
}

void Composer::hear(const events::Event& event) {
  constexpr std::size_t most_parameters = 4096;
  advance_to(event.time);
  if (summary_) return;
  if (event.as<events::End>()) return end(event);
  if (const auto* change = event.as<events::Parameter>();
      change != nullptr && (parameters_.size() < most_parameters || parameters_.contains(change->name)))
    parameters_[change->name] = change->value;
  if (event.as<events::Pause>()) stage_->voices.announce(score::Pause{stage_->frames(seconds(0.03))});
  const bool is_for_the_next = change_ && (event.as<events::Setting>() || event.as<events::SectionCall>());
  is_for_the_next ? change_->waiting.push_back(event) : pass_on(event);
}

void Composer::pass_on(const events::Event& event) {
  if (const auto* setting = event.as<events::Setting>(); setting != nullptr && forgive_) {
    try {
      stage_->check(keys_of(*setting, {}));
    } catch (const Error& fault) {
      return forgive_(fmt::format("a change of {} is skipped: {}", in_quotes(setting->key), fault.what()));
    }
  }
  stage_->city.hear(event);
  if (event.as<events::Hour>()) stage_->voices.announce(stage_->city.report());
  for (const auto& part : parts_) part->hear(event);
}

void Composer::change_to(Piece piece, bool keeps_place) {
  const auto stop = [this] {
    change_->is_due = true;
    stage_->agenda.stop();
  };
  if (!change_) stage_->agenda.at(stage_->agenda.next_bar_line(), stop, Phase::scenario);
  change_ = {std::move(piece), keeps_place};
  form_->give_way(!keeps_place);
}

void Composer::hand_over() {
  Change change = *std::exchange(change_, {});
  stage_->voices.announce(score::ScenarioChange{change.piece.name});
  const std::unique_ptr<Stage> before = std::move(stage_);
  const std::unique_ptr<Script> old_script = std::exchange(script_, std::move(change.piece.script));
  const std::vector<std::unique_ptr<Part>> old_parts = std::exchange(parts_, {});
  // A scenario that gives way before its first bar has no place to keep.
  const Handover handover{*before, change.keeps_place && before->agenda.now() > before->opened_at,
                          parameters_};
  stage_ =
      std::make_unique<Stage>(*change.piece.composition, town_, before->seed, timeline_, sink_, &handover);
  make_parts(handover.keeps_place ? form_ : nullptr);
  stage_->handover = nullptr;
  for (const events::Event& event : change.waiting) pass_on(event);
}

void Composer::advance_to(Micros time) {
  stage_->agenda.run_before(time);
  if (change_ && change_->is_due) {
    hand_over();
    stage_->agenda.run_before(time);
  }
  if (form_->has_ended() && !summary_) end({stage_->time(), 0, events::End{}});
}

void Composer::end(const events::Event& event) {
  const events::Ending reason = event.as<events::End>()->reason;
  const std::vector<theory::ChordSymbol> chords = cadence();
  stage_->city.hear(event);
  stage_->agenda.clear();
  stage_->on_chord.clear();
  stage_->on_next_bar.clear();
  stage_->is_closing = !chords.empty();
  stage_->voices.release_all(seconds(reason == events::Ending::game_over || stage_->is_closing ? 1.5 : 4));
  for (const auto& part : parts_) part->hear(event);
  const Micros last_chord = stage_->time() + seconds(2);
  finish(stage_->is_closing ? std::max(last_chord, plan_cadence(chords) + seconds(2)) : last_chord, reason);
}

std::vector<theory::ChordSymbol> Composer::cadence() const {
  if (const auto& written = stage_->settings.cadence.chords) return written->chords();
  const theory::KeyMode mode = stage_->harmony.key().mode;
  const bool has_leading_note =
      mode == theory::KeyMode::major || mode == theory::KeyMode::minor || mode == theory::KeyMode::lydian;
  const char* const modal = mode == theory::KeyMode::phrygian ? "bII" : "bVII";
  return {theory::ChordSymbol(has_leading_note ? "V7" : modal),
          theory::ChordSymbol(stage_->harmony.key().is_minor() ? "i" : "I")};
}

// The chords before the last share a few seconds, so that the last can ring out within the limit of the tail.
Micros Composer::plan_cadence(const std::vector<theory::ChordSymbol>& chords) {
  constexpr Micros longest_wait = seconds(0.8);
  constexpr Micros approach = seconds(3);
  constexpr Micros last_chord = seconds(2.2);
  BeatTicks at = stage_->agenda.next_pulse();
  if (stage_->timeline.time_at(at) > stage_->time() + longest_wait) at = stage_->agenda.now();
  BeatTicks step = one_beat * 4;
  while (stage_->time(step) * std::max<std::int64_t>(1, std::ssize(chords) - 1) > approach) step = step / 2;

  const theory::Key key = stage_->harmony.key();
  for (const theory::ChordSymbol& symbol : chords) {
    const bool is_last = &symbol == &chords.back();
    const auto play = [this, key, chord = symbol.in(key),
                       closing = ClosingChord{is_last ? stage_->ticks(last_chord) : step, is_last}] {
      stage_->voices.announce_harmony(stage_->harmony.take(score::HarmonyCause::cadence, chord, key));
      for (const auto& part : parts_) part->close(closing);
    };
    stage_->agenda.at(at, play, Phase::harmony);
    if (!is_last) at += step;
  }
  return stage_->timeline.time_at(at);
}

// After the last chord and the last note, the effects ring on under a fade.
void Composer::finish(Micros last_onset, events::Ending reason) {
  constexpr Micros ring = seconds(2.5);
  constexpr Micros closing_silence = seconds(0.05);
  VoiceAllocator& voices = stage_->voices;
  const Micros latest_fade = stage_->time() + limits::tail - ring - closing_silence * 2;
  stage_->agenda.run_before(last_onset);
  stage_->agenda.clear();
  stage_->agenda.run_before(std::min(latest_fade, stage_->timeline.rate().time(voices.silent_at())));
  voices.announce(score::FadeOut{stage_->frames(ring)});
  summary_ = {voices.frame() + stage_->frames(ring + closing_silence), voices.notes(), voices.peak_voices(),
              stage_->city.report().score, reason == events::Ending::game_over};
}

}  // namespace crosstown::composer

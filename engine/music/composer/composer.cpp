#include "composer/composer.hpp"

#include <algorithm>

#include "composer/clip_layers.hpp"
#include "composer/signals.hpp"
#include "core/limits.hpp"

namespace crosstown::composer {

/// How long the effects ring on at the end.
constexpr Micros final_ring = seconds(2.5);

Composer::Composer(Score score, Seed seed, SampleRate rate, score::CueSink& sink, Warn forgive)
    : piece_{seed, score.composition->groups, Timeline({}, rate), sink},
      forgive_(std::move(forgive)),
      script_(std::move(score.script)) {
  for (const Extension* extension : extensions())
    piece_.extensions.push_back(extension->begin(*score.composition));
  performance_ = std::make_unique<Performance>(*score.composition, piece_, nullptr);
}

void Composer::hear(const events::Event& event) {
  constexpr std::size_t most_parameters = 4096;
  advance_to(event.time);
  if (summary_) return;
  if (event.as<events::End>()) return end(event);
  if (const auto* change = event.as<events::Parameter>();
      change != nullptr &&
      (piece_.parameters.size() < most_parameters || piece_.parameters.contains(change->name)))
    piece_.parameters[change->name] = change->value;
  if (event.as<events::Pause>()) performance_->voices.announce(score::Pause{clock().frames(seconds(0.03))});
  const bool is_for_the_next = change_ && (event.as<events::Setting>() || event.as<events::SectionCall>());
  if (is_for_the_next) return change_->waiting.push_back(event);
  pass_on(event);
}

void Composer::pass_on(const events::Event& event) {
  if (const auto* setting = event.as<events::Setting>(); setting != nullptr && forgive_) {
    try {
      performance_->keys.check(keys_of(*setting, {}));
    } catch (const Error& fault) {
      return forgive_(fmt::format("a change of {} is skipped: {}", in_quotes(setting->key), fault.what()));
    }
  }
  piece_.extensions.tell(&ExtensionState::on_event, event);
  performance_->parts.tell(&Part::on_event, event);
}

void Composer::change_to(Score score, bool keeps_place) {
  if (!change_) performance_->give_way();
  change_ = {std::move(score), keeps_place};
  performance_->form().give_way(keeps_place);
}

void Composer::hand_over() {
  Change change = *std::exchange(change_, {});
  performance_->voices.announce(score::ScenarioChange{change.score.name});
  const std::unique_ptr<Performance> before = std::move(performance_);
  const std::unique_ptr<Script> old_script = std::exchange(script_, std::move(change.score.script));
  // A scenario that gives way before its first bar has no place to keep.
  const Handover handover{*before, change.keeps_place && before->clock.now() > before->clock.opened_at()};
  performance_ = std::make_unique<Performance>(*change.score.composition, piece_, &handover);
  performance_->start(script_.get(), &handover);
  for (const events::Event& event : change.waiting) pass_on(event);
}

void Composer::keep_piece(State& state) {
  state("groups parameters", piece_.groups, piece_.parameters);
  if (piece_.groups < 1 || piece_.groups > limits::groups) fail("its count of groups is not valid");
  state.field("extensions", [this](State& all) {
    for (std::size_t index = 0; index < piece_.extensions.size(); ++index)
      all.field(extensions()[index]->name(), *piece_.extensions[index]);
  });
}

void Composer::lend(ScoreContext& context, const Composition& composition) {
  context.composition = &composition;
  context.former_layers = &piece_.former_layers;
  context.words = &piece_.words;
}

void Composer::save(State& state, Frames since) {
  lend(state.context<ScoreContext>(), performance_->keys.composition());
  Timeline recent = timeline();
  recent.forget_before(std::min(timeline().tick_at(since), clock().now()) - clock().bar().meter.length());
  keep_piece(state);
  std::optional<Frames> length = summary_ ? std::optional(summary_->length) : std::nullopt;
  state("timeline performance length", recent, *performance_, length);
  if (change_) state("keeps_place waiting", change_->keeps_place, change_->waiting);
}

void Composer::restore(State& state, std::optional<Score> playing, std::optional<Score> coming) {
  auto& context = state.context<ScoreContext>();
  if (playing) script_ = std::move(playing->script);
  lend(context, playing ? *playing->composition : performance_->keys.composition());
  keep_piece(state);
  performance_ = std::make_unique<Performance>(*context.composition, piece_, nullptr);
  performance_->start(script_.get(), nullptr, true);
  keep_piece(state);
  std::optional<Frames> length;
  state("timeline performance length", piece_.timeline, *performance_, length);
  if (length) summary_ = {*length};
  if (coming) change_ = {std::move(*coming), false};
  if (change_) state("keeps_place waiting", change_->keeps_place, change_->waiting);
}

void Composer::resume(bool is_patched) {
  performance_->resume(is_patched && !summary_);
  if (summary_) performance_->voices.announce(score::FadeOut{clock().frames(final_ring)});
}

void Composer::advance_to(Micros time) {
  clock().run_before(time);
  if (change_ && performance_->has_given_way()) {
    hand_over();
    clock().run_before(time);
  }
  if (performance_->form().has_ended() && !summary_) end({clock().time(), 0, events::End{}});
}

void Composer::end(const events::Event& event) {
  const events::Ending reason = event.as<events::End>()->reason;
  const std::vector<theory::ChordSymbol> chords = cadence();
  piece_.extensions.tell(&ExtensionState::on_event, event);
  clock().clear();
  performance_->form().close();
  performance_->voices.release_all(seconds(reason == events::Ending::game_over || !chords.empty() ? 1.5 : 4));
  performance_->parts.tell(&Part::on_event, event);
  const Micros now = clock().time();
  finish((chords.empty() ? now : std::max(now, plan_cadence(chords))) + seconds(2), reason);
}

std::vector<theory::ChordSymbol> Composer::cadence() const {
  if (const auto& written = performance_->settings().cadence.chords) return written->chords();
  const theory::Key key = performance_->harmony.key();
  const std::vector<theory::Semitones> notes = key.intervals();
  const auto has = [&](theory::Semitones note) { return std::ranges::count(notes, note) > 0; };
  const bool has_leading_note = has(11) || (key.named == nullptr && key.mode == theory::KeyMode::minor);
  const bool falls_home = has(1) && has(7);
  const char* const from_below = has_leading_note ? "V7" : "bVII";
  return {theory::ChordSymbol(falls_home ? "bII" : from_below),
          theory::ChordSymbol(key.is_minor() ? "i" : "I")};
}

// The chords before the last share a few seconds, so that the last can ring out within the limit of the tail.
Micros Composer::plan_cadence(const std::vector<theory::ChordSymbol>& chords) {
  constexpr Micros longest_wait = seconds(0.8);
  constexpr Micros approach = seconds(3);
  constexpr Micros last_chord = seconds(2.2);
  BeatTicks at = clock().next_pulse();
  if (clock().timeline().time_at(at) > clock().time() + longest_wait) at = clock().now();
  BeatTicks step = one_beat * 4;
  while (clock().time(step) * std::max<std::int64_t>(1, std::ssize(chords) - 1) > approach) step = step / 2;

  const theory::Key key = performance_->harmony.key();
  for (const theory::ChordSymbol& symbol : chords) {
    const bool is_last = &symbol == &chords.back();
    performance_->close_with(at, theory::moved(symbol, key, performance_->harmony.distance()), key,
                             {is_last ? clock().ticks(last_chord) : step, is_last});
    if (!is_last) at += step;
  }
  return clock().timeline().time_at(at);
}

// After the last chord and the last note, the effects ring on under a fade.
void Composer::finish(Micros last_onset, events::Ending reason) {
  constexpr Micros closing_silence = seconds(0.05);
  VoiceAllocator& voices = performance_->voices;
  const Micros latest_fade = clock().time() + limits::tail - final_ring - closing_silence * 2;
  const Frames clips_end = performance_->parts.find<ClipLayers>()->silent_at();
  clock().run_before(last_onset);
  clock().clear();
  clock().run_before(
      std::min(latest_fade, clock().timeline().rate().time(std::max(voices.silent_at(), clips_end))));
  voices.announce(score::FadeOut{clock().frames(final_ring)});
  summary_ = {clock().frame() + clock().frames(final_ring + closing_silence), voices.notes(),
              voices.peak_voices(), 0, reason == events::Ending::game_over};
  piece_.extensions.tell(&ExtensionState::add_to, *summary_);
}

}  // namespace crosstown::composer

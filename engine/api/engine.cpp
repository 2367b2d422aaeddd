#include "crosstown/engine.hpp"

#include <algorithm>
#include <cmath>

#include "api/composer_thread.hpp"
#include "api/inbox.hpp"
#include "api/playback.hpp"
#include "core/escapes.hpp"
#include "core/match.hpp"
#include "pipeline/sound_files.hpp"

namespace crosstown {

namespace {

SampleRate checked_rate(const Engine::Options& options) {
  constexpr int most_events = 1 << 20;
  if (!SampleRate{options.sample_rate}.is_supported())
    fail("sample_rate: expected 44100, 48000 or 96000, not {}", options.sample_rate);
  if (!(options.lookahead_seconds >= 0.005) || options.lookahead_seconds > 10)
    fail("lookahead_seconds: expected 0.005 to 10, not {}", options.lookahead_seconds);
  if (options.queue_events < 1 || options.queue_events > most_events)
    fail("queue_events: expected 1 to {}, not {}", most_events, options.queue_events);
  return {options.sample_rate};
}

scenario::Scenario seeded_scenario(const std::string& name, const Engine::Options& options,
                                   const Warn& warn) {
  scenario::Scenario scenario = scenario::load(name, options.set, warn);
  scenario.seed = options.seed.value_or(scenario.seed);
  return scenario;
}

std::string json_member(const Engine::Field& field) {
  std::string member = json_text(field.name) + ":";
  match(
      field.value,
      [&](double number) {
        if (!std::isfinite(number)) fail("{}: expected a number, not {}", in_quotes(field.name), number);
        member += fmt::format("{}", number);
      },
      [&](bool flag) { member += flag ? "true" : "false"; },
      [&](std::string_view text) { member += json_text(text); });
  return member;
}

std::span<float> block_of(float* samples, int frames) {
  return {samples, static_cast<std::size_t>(std::max(0, frames)) * synth::channels};
}

}  // namespace

struct [[gnu::visibility("hidden")]] Engine::Parts {
  Parts(const std::string& name, const Options& options)
      : rate(checked_rate(options)),
        warn(options.warn ? options.warn : ignore_warning),
        scenario(seeded_scenario(name, options, warn)),
        palette(pipeline::palette_with(scenario.sounds, warn)),
        synth(palette, {scenario.mix, scenario.music.tempo, rate}, crew),
        queues(options.queue_events),
        inbox(queues, options.queue_events),
        playback(synth, queues, rate.frames(seconds(options.lookahead_seconds))),
        composer(scenario, rate, synth, queues, warn) {
    // The limit counts neither a stereo sound's second voice nor those that are fading.
    synth.reserve(std::max(1024, 4 * scenario.music.voice_limit));
  }

  SampleRate rate;
  Warn warn;
  scenario::Scenario scenario;
  synth::Palette palette;
  synth::Crew crew;
  synth::Synth synth;
  api::Queues queues;
  api::Inbox inbox;
  api::Playback playback;
  api::ComposerThread composer;
  std::atomic<bool> has_started = false;
};

Engine::Engine(const std::string& scenario) : Engine(scenario, Options{}) {}

Engine::Engine(const std::string& scenario, const Options& options)
    : parts_(std::make_unique<Parts>(scenario, options)) {}

Engine::~Engine() = default;

void Engine::subscribe(std::string_view name, Listener listener) {
  if (parts_->has_started) fail("subscribe before the engine is started");
  const std::vector<std::string_view> names = api::moment_names();
  parts_->playback.listeners().add(names[require_name("layer or sound", name, names)], std::move(listener));
}

void Engine::start() {
  if (parts_->has_started) fail("the engine has been started already");
  parts_->composer.start();
  parts_->composer.wait_for(parts_->playback.lookahead());
  parts_->has_started = true;
}

bool Engine::post(double seconds, std::string_view type, std::initializer_list<Field> fields) {
  std::string line = "{" + json_member({"type", type}) + "," + json_member({"t", seconds});
  for (const Field& field : fields) line += "," + json_member(field);
  return post_line(line + "}");
}

bool Engine::post_line(std::string_view json) { return parts_->inbox.post(json); }

double Engine::now() const { return in_seconds(parts_->composer.time()); }

void Engine::render(float* samples, int frames) noexcept {
  if (parts_->has_started) return parts_->playback.render(block_of(samples, frames), true);
  std::ranges::fill(block_of(samples, frames), 0.0F);
}

void Engine::render_offline(float* samples, int frames) {
  if (!parts_->has_started) fail("start the engine before rendering");
  parts_->composer.wait_for(parts_->playback.position() + Frames{frames});
  parts_->playback.render(block_of(samples, frames), false);
}

Engine::Status Engine::status() const {
  const api::Playback& playback = parts_->playback;
  return {.frames_rendered = playback.position().count,
          .voices = playback.voices(),
          .refused_events = parts_->inbox.refused(),
          .late_events = parts_->composer.late_events(),
          .late_blocks = playback.late_blocks(),
          .has_finished = playback.position() >= parts_->queues.length.load(),
          .error = parts_->composer.error(),
          .dropped_voices = playback.dropped_voices()};
}

}  // namespace crosstown

#include "crosstown/engine.hpp"

#include <algorithm>
#include <cmath>

#include "core/text_formats.hpp"
#include "core/types.hpp"
#include "runtime/live_runtime.hpp"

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
        inbox(options.queue_events),
        live(scenario, inbox,
             {rate, rate.frames(seconds(options.lookahead_seconds)), options.has_thread, {warn}}) {}

  SampleRate rate;
  Warn warn;
  scenario::Scenario scenario;
  runtime::Inbox inbox;
  runtime::LiveRuntime live;
};

Engine::Engine(const std::string& scenario) : Engine(scenario, Options{}) {}

Engine::Engine(const std::string& scenario, const Options& options)
    : parts_(std::make_unique<Parts>(scenario, options)) {}

Engine::~Engine() = default;

void Engine::subscribe(std::string_view name, Listener listener) {
  if (parts_->live.has_started()) fail("subscribe before the engine is started");
  const scenario::Scenario& scenario = parts_->scenario;
  std::vector<std::string_view> names{"beat", "bar"};
  for (const auto& layer : scenario.music.layers) names.emplace_back(layer.row->name);
  for (const instruments::Sound sound : scenario.sounds.all()) names.emplace_back(sound->name);
  if (const auto* layer = scenario.music.layers.find(name)) name = layer->row->name;
  parts_->live.listeners().add(names[require_name("layer or sound", name, names)], std::move(listener));
}

void Engine::start() { parts_->live.start(); }

void Engine::compose() { parts_->live.compose(); }

bool Engine::post(double seconds, std::string_view type, std::initializer_list<Field> fields) {
  std::string line = "{" + json_member({"type", type}) + "," + json_member({"t", seconds});
  for (const Field& field : fields) line += "," + json_member(field);
  return post_line(line + "}");
}

bool Engine::post_line(std::string_view json) { return parts_->inbox.post(json); }

double Engine::now() const { return in_seconds(parts_->live.time()); }

void Engine::render(float* samples, int frames) noexcept { parts_->live.render(block_of(samples, frames)); }

void Engine::render_offline(float* samples, int frames) {
  parts_->live.render_offline(block_of(samples, frames));
}

Engine::Status Engine::status() const {
  const runtime::LiveRuntime& live = parts_->live;
  return {.frames_rendered = live.rendered().count,
          .voices = live.voices(),
          .refused_events = parts_->inbox.refused(),
          .late_events = live.late_events(),
          .late_blocks = live.late_blocks(),
          .has_finished = live.has_finished(),
          .error = live.error(),
          .dropped_voices = live.dropped_voices()};
}

}  // namespace crosstown

#include "crosstown/engine.hpp"

#include <algorithm>
#include <cmath>

#include "bindings/device_output.hpp"
#include "bindings/live_piece.hpp"
#include "core/types.hpp"
#include "scenario/yaml.hpp"

namespace crosstown {

namespace {

double finite(std::string_view name, double number) {
  if (!std::isfinite(number)) fail("{}: expected a number, not {}", in_quotes(name), number);
  return number;
}

events::OwnFields own_fields(std::span<const Engine::Field> fields) {
  events::OwnFields own;
  for (const Engine::Field& field : fields) {
    match(
        field.value, [&](double number) { own.emplace_back(field.name, finite(field.name, number)); },
        [&](bool flag) { own.emplace_back(field.name, flag); },
        [&](std::string_view text) { own.emplace_back(field.name, std::string(text)); });
  }
  return own;
}

/// Reads it as a log would, so that a recording holds the very event that was heard.
events::Payload happening(std::string_view type, const events::OwnFields& fields) {
  events::Dialect plain;
  return *events::parse_event(type, 0, fields, plain).what;
}

/// For the same game from its opening, with files that have been mounted already.
Engine::Options options_to_restart(Engine::Options options, const runtime::Save& opening) {
  options.seed = opening.seed;
  options.set = opening.assignments;
  std::string().swap(options.save);
  std::string().swap(options.bytes);
  return options;
}

}  // namespace

struct [[gnu::visibility("hidden")]] Engine::Parts {
  Parts(const std::string& its_name, const Options& options, runtime::Save opening)
      : name(its_name),
        output(options.sample_rate, std::min(options.buses.size(), bindings::most_buses)),
        file(bindings::mount_assets(name, options.bytes,
                                    bindings::opener_for(options.read, options.read_part))),
        pieces(std::make_unique<bindings::LivePiece>(file, std::move(opening), options, output.own_rate(),
                                                     audience)),
        again(options_to_restart(options, piece()->opening)) {
    if (options.save.empty()) piece()->live.open();
  }

  bindings::Swappable<bindings::LivePiece>::Use piece() const { return pieces.use(); }

  std::size_t subscribe(score::Listeners & listeners, std::string_view track, Listener listener) {
    const auto playing = piece();
    std::vector<std::string_view> names{"beat", "bar", "harmony", "section", "scenario"};
    for (const scenario::Scenario* known : playing->scenarios.all()) {
      for (const auto& layer : known->music.layers) names.emplace_back(layer.row->name);
      for (const instruments::Sound sound : known->sounds.all()) names.emplace_back(sound->name);
    }
    if (const auto* layer = playing->scenario.music.layers.find(track)) track = layer->row->name;
    const std::scoped_lock lock(subscribing);
    return listeners.add(names[require_name("layer or sound", track, names)],
                         output.in_device_frames(std::move(listener), &listeners == &audience.ahead));
  }

  std::string name;
  bindings::DeviceOutput output;
  Mounted file;
  std::mutex subscribing;
  runtime::Audience audience;
  bindings::Swappable<bindings::LivePiece> pieces;
  Options again;
};

Engine::Engine(const std::string& scenario) : Engine(scenario, Options{}) {}

Engine::Engine(const std::string& scenario, const Options& options) {
  conductor::add_extensions();
  parts_ = std::make_unique<Parts>(scenario, options, bindings::opening_of(scenario, options));
}

Engine::~Engine() = default;

// The lowest bit of a subscription tells which listeners it is among.
std::size_t Engine::subscribe(std::string_view name, Listener listener) {
  return 2 * parts_->subscribe(parts_->audience.on_time, name, std::move(listener));
}

std::size_t Engine::subscribe_ahead(std::string_view name, Listener listener) {
  return 2 * parts_->subscribe(parts_->audience.ahead, name, std::move(listener)) + 1;
}

void Engine::unsubscribe(std::size_t subscription) {
  runtime::Audience& audience = parts_->audience;
  const std::scoped_lock lock(parts_->subscribing);
  (subscription % 2 == 0 ? audience.on_time : audience.ahead).remove(subscription / 2);
}

void Engine::start() { parts_->piece()->live.start(); }

void Engine::restart() {
  Parts& parts = *parts_;
  parts.pieces.replace(
      std::make_unique<bindings::LivePiece>(parts.file, bindings::opening_of(parts.name, parts.again),
                                            parts.again, parts.output.own_rate(), parts.audience));
  start();
}

void Engine::set_sample_rate(int hertz) { parts_->output.set_rate(hertz); }

void Engine::compose() { parts_->piece()->live.compose(); }

bool Engine::post(double seconds, std::string_view type, std::initializer_list<Field> fields) {
  return post(seconds, type, fields.begin(), fields.size());
}

bool Engine::post(double seconds, std::string_view type, const Field* fields, std::size_t count) {
  return parts_->piece()->inbox.post(finite("t", seconds), type, own_fields({fields, count}));
}

bool Engine::post_line(std::string_view json) { return parts_->piece()->inbox.post(json); }

bool Engine::set_parameter(std::string_view name, double value) {
  return parts_->piece()->inbox.post_prompt(
      happening("parameter", own_fields(std::array<Field, 2>{{{"name", name}, {"value", value}}})));
}

bool Engine::signal(std::string_view name, std::initializer_list<Field> fields) {
  return signal(name, fields.begin(), fields.size());
}

bool Engine::signal(std::string_view name, const Field* fields, std::size_t count) {
  events::OwnFields own = own_fields({fields, count});
  own.emplace_back("name", std::string(name));
  return parts_->piece()->live.signal(*happening("signal", own).as<events::Signal>());
}

bool Engine::set(std::string_view key, std::string_view value) {
  Node tree = scenario::parse_assignment(fmt::format("value={}", value), {key});
  return parts_->piece()->inbox.post_prompt(events::Setting{std::string(key), *tree.take("value")});
}

bool Engine::set(std::string_view key, double value) {
  return set(key, fmt::format("{}", finite(key, value)));
}

bool Engine::enter(std::string_view section) {
  return parts_->piece()->inbox.post_prompt(events::SectionCall{std::string(section)});
}

bool Engine::change_scenario(const std::string& scenario) {
  return parts_->piece()->inbox.post_prompt(events::ScenarioCall{scenario});
}

bool Engine::edit(const std::string& yaml) { return parts_->piece()->edit(yaml); }

bool Engine::pause() { return parts_->piece()->live.pause(); }

void Engine::resume() { parts_->piece()->live.resume(); }

void Engine::prepare(const std::string& scenario) { parts_->piece()->scenarios.prepare(scenario); }

void Engine::unload(const std::string& scenario) { parts_->piece()->scenarios.unload(scenario); }

std::string Engine::recording() const { return parts_->piece()->recording(); }

std::string Engine::take_log() { return parts_->piece()->take_log(); }

std::string Engine::save() const { return parts_->piece()->save(); }

std::string Engine::scenario_of(std::string_view save) { return runtime::unpack_save(save).scenario; }

double Engine::now() const { return in_seconds(parts_->piece()->live.time()); }

void Engine::render(float* samples, int frames) noexcept { render(samples, nullptr, frames); }

void Engine::render_offline(float* samples, int frames) { render_offline(samples, nullptr, frames); }

void Engine::render(float* samples, float* const* buses, int frames) noexcept {
  parts_->output.render(parts_->piece()->live, &runtime::LiveRuntime::render, samples, buses, frames);
}

void Engine::render_offline(float* samples, float* const* buses, int frames) {
  parts_->output.render(parts_->piece()->live, &runtime::LiveRuntime::render_offline, samples, buses, frames);
}

Engine::Status Engine::status() const {
  const auto piece = parts_->piece();
  const runtime::LiveRuntime& live = piece->live;
  return {.frames_rendered = parts_->output.on_device(live.rendered()),
          .voices = live.voices(),
          .refused_events = piece->inbox.refused(),
          .late_events = piece->inbox.late(),
          .late_blocks = live.late_blocks(),
          .has_finished = live.has_finished(),
          .error = live.error(),
          .dropped_voices = live.dropped_voices(),
          .is_paused = live.is_paused(),
          .clip_gaps = live.clip_gaps(),
          .bytes_held = live.bytes_held()};
}

ScoreInfo Engine::score() const {
  const auto piece = parts_->piece();
  return piece->live.follower().score_at(piece->live.rendered());
}

Position Engine::position() const {
  const auto piece = parts_->piece();
  return piece->live.follower().position_at(piece->live.rendered());
}

double Engine::parameter(std::string_view name) const {
  const auto piece = parts_->piece();
  return piece->live.follower().parameter_at(piece->live.rendered(), name);
}

std::vector<StripMeter> Engine::take_meters() {
  return mapped(parts_->piece()->live.meters().take(), [](const mixer::Meter& meter) {
    return StripMeter{std::string(meter.name), meter.peak, meter.reduction};
  });
}

}  // namespace crosstown

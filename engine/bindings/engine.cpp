#include "crosstown/engine.hpp"

#include <algorithm>
#include <cmath>

#include "bindings/assets.hpp"
#include "conductor/conductor.hpp"
#include "core/types.hpp"
#include "dsp/rate_stream.hpp"
#include "runtime/live_runtime.hpp"
#include "scenario/yaml.hpp"

namespace crosstown {

namespace {

SampleRate checked_rate(const Engine::Options& options) {
  constexpr int most_events = 1 << 20;
  if (options.sample_rate < 8000 || options.sample_rate > 384'000)
    fail("sample_rate: expected 8000 to 384000, not {}", options.sample_rate);
  if (options.simulate && !options.save.empty()) fail("a save cannot be restored with a simulation");
  if (!(options.lookahead_seconds >= 0.005) || options.lookahead_seconds > 10)
    fail("lookahead_seconds: expected 0.005 to 10, not {}", options.lookahead_seconds);
  if (options.queue_events < 1 || options.queue_events > most_events)
    fail("queue_events: expected 1 to {}, not {}", most_events, options.queue_events);
  return SampleRate{options.sample_rate}.is_supported() ? SampleRate{options.sample_rate} : SampleRate{};
}

/// For a new game, it holds only how to begin.
runtime::Save opening_of(const std::string& name, const Engine::Options& options) {
  if (options.save.empty()) return {.scenario = name, .assignments = options.set};
  runtime::Save save = runtime::unpack_save(options.save);
  const auto stem_of = [](const std::string& path) { return std::filesystem::path(path).stem().string(); };
  if (!same_name(stem_of(save.scenario), stem_of(name)))
    fail("the save needs the scenario {}, not {}", in_quotes(save.scenario), in_quotes(name));
  save.scenario = name;
  return save;
}

scenario::Scenario seeded_scenario(runtime::Save& opening, const Engine::Options& options, const Warn& warn) {
  const Mounted file = bindings::mount_assets(opening.scenario, options.bytes,
                                              bindings::opener_for(options.read, options.read_part));
  scenario::Scenario scenario = scenario::load(file.assets, file.path.string(), opening.assignments, warn);
  const std::string written = text_of(scenario.written) + (scenario.script ? scenario.script->text : "");
  if (options.save.empty()) opening.seed = options.seed.value_or(scenario.seed);
  if (std::exchange(opening.fingerprint, checksum(written)) != stored_checksum(written, opening.version) &&
      !options.save.empty())
    warn(fmt::format("{} has changed since the save, so the music goes on as it is written now",
                     in_quotes(opening.scenario)));
  scenario.seed = opening.seed;
  return scenario;
}

/// The one that is playing, unless the text has the name of another.
const scenario::Scenario& subject_of_edit(const std::string& yaml, const scenario::Scenario& playing,
                                          const runtime::ScenarioCache& scenarios) {
  const Node tree = scenario::parse_yaml(yaml, playing.file_stem + ".yaml");
  const Node* const name = tree.find("name");
  if (name == nullptr || name->text == playing.name) return playing;
  for (const scenario::Scenario* known : scenarios.all()) {
    if (known->name == name->text && known->origin != playing.origin) return *known;
  }
  return playing;
}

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

/// By their proper names.
std::vector<std::string> chosen_buses(const score::MixSettings& mix, const std::vector<std::string>& names) {
  constexpr std::size_t most_buses = 32;
  if (names.size() > most_buses) fail("buses: past the limit of {}", most_buses);
  std::vector<std::string> chosen;
  for (const std::string& name : names) {
    const score::StripSettings* const strip = mix.find(name);
    if (strip == nullptr) fail("buses: {}", unknown_name("bus or layer", name, mix.names()));
    if (std::ranges::count(chosen, strip->name) > 0) fail("buses: {} is named twice", in_quotes(name));
    chosen.push_back(strip->name);
  }
  return chosen;
}

std::span<float> block_of(float* samples, int frames) {
  return {samples, static_cast<std::size_t>(std::max(0, frames)) * synth::channels};
}

}  // namespace

struct [[gnu::visibility("hidden")]] Engine::Parts {
  Parts(const std::string& name, const Options& options)
      : rate(checked_rate(options)),
        device_hertz(options.sample_rate),
        warn(options.warn ? options.warn : ignore_warning),
        opening(opening_of(name, options)),
        records(options.record),
        scenario(seeded_scenario(opening, options, warn)),
        scenarios(scenario, warn),
        inbox(scenarios, {options.queue_events, records, warn}),
        live(scenarios, inbox,
             {rate,
              rate.frames(seconds(options.lookahead_seconds)),
              options.has_thread,
              {warn},
              chosen_buses(scenario.mix, options.buses)}) {
    if (options.simulate) inbox.follow(own_game.emplace(scenario, warn));
    if (rate.hertz != options.sample_rate) {
      converter.emplace(rate, SampleRate{options.sample_rate});
      bus_converters.assign(options.buses.size(), *converter);
      bus_inputs.resize(options.buses.size());
    }
    if (options.save.empty()) {
      live.open();
      return;
    }
    at_place({"the save"}, [this] { inbox.restore(std::move(opening.told)); });
    live.skip_to(rate.frames(opening.position));
  }

  std::size_t subscribe(score::Listeners & listeners, std::string_view name, Listener listener) {
    std::vector<std::string_view> names{"beat", "bar", "harmony", "section", "scenario"};
    for (const scenario::Scenario* known : scenarios.all()) {
      for (const auto& layer : known->music.layers) names.emplace_back(layer.row->name);
      for (const instruments::Sound sound : known->sounds.all()) names.emplace_back(sound->name);
    }
    if (const auto* layer = scenario.music.layers.find(name)) name = layer->row->name;
    if (converter) listener = in_device_frames(std::move(listener), &listeners == &live.notifier().ahead);
    const std::scoped_lock lock(subscribing);
    return listeners.add(names[require_name("layer or sound", name, names)], std::move(listener));
  }

  std::int64_t on_device(std::int64_t frames) const { return frames * device_hertz / rate.hertz; }

  Listener in_device_frames(Listener listener, bool is_ahead) const {
    return [this, is_ahead, listener = std::move(listener)](Moment moment) {
      moment.frame = on_device(moment.frame);
      moment.offset = static_cast<int>(on_device(moment.offset));
      if (!is_ahead) moment.offset = std::min(block_done + moment.offset, block_frames - 1);
      listener(moment);
    };
  }

  /// `fill` is one of the runtime's ways to render.
  template <class Fill>
  void render(std::span<float> block, float* const* buses, Fill fill) {
    if (!converter || !live.has_started()) return (live.*fill)(block, buses);
    block_frames = static_cast<int>(block.size() / synth::channels);
    for (block_done = 0; block_done < block_frames; block_done += dsp::RateStream::most_frames.count) {
      const Frames length = std::min(dsp::RateStream::most_frames, Frames{block_frames - block_done});
      const auto part_of = [&](float* whole) {
        return block_of(whole + std::ptrdiff_t{synth::channels} * block_done, static_cast<int>(length.count));
      };
      for (std::size_t bus = 0; bus < bus_inputs.size(); ++bus) {
        const std::span<float> input = bus_converters[bus].room_for(length);
        std::ranges::fill(input, 0.0F);
        bus_inputs[bus] = input.data();
      }
      (live.*fill)(converter->room_for(length), buses != nullptr ? bus_inputs.data() : nullptr);
      converter->convert(part_of(block.data()));
      for (std::size_t bus = 0; bus < bus_inputs.size(); ++bus) {
        if (buses != nullptr) bus_converters[bus].convert(part_of(buses[bus]));
        else bus_converters[bus].pass(length);
      }
    }
  }

  void require_record() const {
    if (!records) fail("the engine keeps no record; set Options::record");
  }

  SampleRate rate;
  std::int64_t device_hertz;
  std::optional<dsp::RateStream> converter;
  std::vector<dsp::RateStream> bus_converters;
  std::vector<float*> bus_inputs;
  /// Of the block that is being converted.
  int block_frames = 0;
  int block_done = 0;
  int edits = 0;
  Warn warn;
  runtime::Save opening;
  bool records;
  scenario::Scenario scenario;
  std::optional<conductor::OwnGame> own_game;
  runtime::ScenarioCache scenarios;
  runtime::Inbox inbox;
  std::mutex subscribing;
  runtime::LiveRuntime live;
};

Engine::Engine(const std::string& scenario) : Engine(scenario, Options{}) {}

Engine::Engine(const std::string& scenario, const Options& options) {
  conductor::add_extensions();
  parts_ = std::make_unique<Parts>(scenario, options);
}

Engine::~Engine() = default;

// The lowest bit of a subscription tells which listeners it is among.
std::size_t Engine::subscribe(std::string_view name, Listener listener) {
  return 2 * parts_->subscribe(parts_->live.notifier().on_time, name, std::move(listener));
}

std::size_t Engine::subscribe_ahead(std::string_view name, Listener listener) {
  return 2 * parts_->subscribe(parts_->live.notifier().ahead, name, std::move(listener)) + 1;
}

void Engine::unsubscribe(std::size_t subscription) {
  runtime::Notifier& notifier = parts_->live.notifier();
  const std::scoped_lock lock(parts_->subscribing);
  (subscription % 2 == 0 ? notifier.on_time : notifier.ahead).remove(subscription / 2);
}

void Engine::start() { parts_->live.start(); }

void Engine::compose() { parts_->live.compose(); }

bool Engine::post(double seconds, std::string_view type, std::initializer_list<Field> fields) {
  return post(seconds, type, fields.begin(), fields.size());
}

bool Engine::post(double seconds, std::string_view type, const Field* fields, std::size_t count) {
  return parts_->inbox.post(finite("t", seconds), type, own_fields({fields, count}));
}

bool Engine::post_line(std::string_view json) { return parts_->inbox.post(json); }

bool Engine::set_parameter(std::string_view name, double value) {
  return parts_->inbox.post_prompt(
      happening("parameter", own_fields(std::array<Field, 2>{{{"name", name}, {"value", value}}})));
}

bool Engine::signal(std::string_view name, std::initializer_list<Field> fields) {
  return signal(name, fields.begin(), fields.size());
}

bool Engine::signal(std::string_view name, const Field* fields, std::size_t count) {
  events::OwnFields own = own_fields({fields, count});
  own.emplace_back("name", std::string(name));
  return parts_->inbox.post_prompt(happening("signal", own));
}

bool Engine::set(std::string_view key, std::string_view value) {
  Node tree = scenario::parse_assignment(fmt::format("value={}", value), {key});
  return parts_->inbox.post_prompt(events::Setting{std::string(key), *tree.take("value")});
}

bool Engine::set(std::string_view key, double value) {
  return set(key, fmt::format("{}", finite(key, value)));
}

bool Engine::enter(std::string_view section) {
  return parts_->inbox.post_prompt(events::SectionCall{std::string(section)});
}

bool Engine::change_scenario(const std::string& scenario) {
  return parts_->inbox.post_prompt(events::ScenarioCall{scenario});
}

bool Engine::edit(const std::string& yaml) {
  if (parts_->records) fail("an edit cannot be recorded or saved, since the record would not hold its text");
  const scenario::Scenario& playing = parts_->inbox.latest();
  const std::string label = fmt::format("edit {}", ++parts_->edits);
  std::optional<Mounted> pack;
  if (is_a_pack(yaml))
    pack = at_place({label}, [&] {
      return mount_pack(parts_->scenario.assets, label + std::string(pack_extension), source_of(yaml));
    });
  const scenario::Scenario& subject =
      subject_of_edit(pack ? pack->assets.read_whole(pack->path) : yaml, playing, parts_->scenarios);
  const Mounted edited = pack ? *pack : bindings::mount_edit(subject.assets, subject.origin, yaml);
  scenario::Scenario version =
      scenario::load(edited.assets, edited.path.string(), subject.assignments, parts_->warn);
  version.origin = subject.origin;
  version.file_stem = subject.file_stem;
  const scenario::Scenario& kept = parts_->scenarios.add(label, std::move(version));
  const bool is_taken = &subject != &playing || parts_->inbox.post_prompt(events::ScenarioCall{label, true});
  if (is_taken) parts_->scenarios.prefer(kept);
  return is_taken;
}

bool Engine::pause() { return parts_->live.pause(); }

void Engine::resume() { parts_->live.resume(); }

void Engine::prepare(const std::string& scenario) { parts_->scenarios.prepare(scenario); }

std::string Engine::recording() const {
  parts_->require_record();
  runtime::JournalPlace start;
  const runtime::Heard heard = parts_->inbox.heard_since(start);
  StringSink text;
  events::LogWriter log(text, heard.completed({.scenario = parts_->scenario.name,
                                               .seed = parts_->opening.seed,
                                               .assignments = parts_->opening.assignments}));
  for (const events::Event& event : heard.events) log.write(event);
  log.write(heard.end);
  return std::move(text.text);
}

std::string Engine::save() const {
  parts_->require_record();
  runtime::Save save = parts_->opening;
  save.position = parts_->rate.time(parts_->live.rendered());
  save.told = parts_->inbox.history();
  return runtime::pack(save);
}

std::string Engine::scenario_of(std::string_view save) { return runtime::unpack_save(save).scenario; }

double Engine::now() const { return in_seconds(parts_->live.time()); }

void Engine::render(float* samples, int frames) noexcept { render(samples, nullptr, frames); }

void Engine::render_offline(float* samples, int frames) { render_offline(samples, nullptr, frames); }

void Engine::render(float* samples, float* const* buses, int frames) noexcept {
  parts_->render(block_of(samples, frames), buses, &runtime::LiveRuntime::render);
}

void Engine::render_offline(float* samples, float* const* buses, int frames) {
  parts_->render(block_of(samples, frames), buses, &runtime::LiveRuntime::render_offline);
}

Engine::Status Engine::status() const {
  const runtime::LiveRuntime& live = parts_->live;
  return {.frames_rendered = parts_->on_device(live.rendered().count),
          .voices = live.voices(),
          .refused_events = parts_->inbox.refused(),
          .late_events = parts_->inbox.late(),
          .late_blocks = live.late_blocks(),
          .has_finished = live.has_finished(),
          .error = live.error(),
          .dropped_voices = live.dropped_voices(),
          .is_paused = live.is_paused(),
          .clip_gaps = live.clip_gaps()};
}

ScoreInfo Engine::score() const { return parts_->live.follower().score_at(parts_->live.rendered()); }

Position Engine::position() const { return parts_->live.follower().position_at(parts_->live.rendered()); }

double Engine::parameter(std::string_view name) const {
  return parts_->live.follower().parameter_at(parts_->live.rendered(), name);
}

std::vector<StripMeter> Engine::take_meters() {
  return mapped(parts_->live.meters().take(), [](const mixer::Meter& meter) {
    return StripMeter{std::string(meter.name), meter.peak, meter.reduction};
  });
}

}  // namespace crosstown

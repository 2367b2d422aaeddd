#include "bindings/live_piece.hpp"

#include "scenario/yaml.hpp"

namespace crosstown::bindings {

namespace {

void check_options(const Engine::Options& options) {
  constexpr int most_events = 1 << 20;
  if (options.simulate && !options.save.empty()) fail("a save cannot be restored with a simulation");
  if (!(options.lookahead_seconds >= 0.005) || options.lookahead_seconds > 10)
    fail("lookahead_seconds: expected 0.005 to 10, not {}", options.lookahead_seconds);
  if (options.queue_events < 1 || options.queue_events > most_events)
    fail("queue_events: expected 1 to {}, not {}", most_events, options.queue_events);
}

scenario::Scenario seeded_scenario(const Mounted& file, runtime::Save& opening,
                                   const Engine::Options& options, const Warn& warn) {
  scenario::Scenario scenario = scenario::load(file.assets, file.path.string(), opening.assignments, warn);
  if (options.save.empty()) opening.seed = options.seed.value_or(scenario.seed);
  // A save with a state is told of changes as that is restored.
  if (!options.save.empty() && opening.state.empty() &&
      opening.fingerprint != stored_checksum(runtime::written_text(scenario), opening.version))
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

/// By their proper names.
std::vector<std::string> chosen_buses(const score::MixSettings& mix, const std::vector<std::string>& names) {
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

}  // namespace

runtime::Save opening_of(const std::string& name, const Engine::Options& options) {
  check_options(options);
  if (options.save.empty()) return {.scenario = name, .assignments = options.set};
  runtime::Save save = runtime::unpack_save(options.save);
  const auto stem_of = [](const std::string& path) { return std::filesystem::path(path).stem().string(); };
  if (!same_name(stem_of(save.scenario), stem_of(name)))
    fail("the save needs the scenario {}, not {}", in_quotes(save.scenario), in_quotes(name));
  save.scenario = name;
  return save;
}

LivePiece::LivePiece(const Mounted& file, runtime::Save start, const Engine::Options& options,
                     SampleRate its_rate, runtime::Audience& audience)
    : rate(its_rate),
      warn(options.warn ? options.warn : ignore_warning),
      opening(std::move(start)),
      records(options.record),
      streams_log(options.stream_log),
      scenario(seeded_scenario(file, opening, options, warn)),
      scenarios(scenario, warn),
      inbox(scenarios, {options.queue_events, streams_log, warn, records}),
      live(scenarios, inbox,
           {.rate = rate,
            .lookahead = rate.frames(seconds(options.lookahead_seconds)),
            .has_thread = options.has_thread,
            .messages = {warn},
            .buses = chosen_buses(scenario.mix, options.buses),
            .audience = &audience,
            .on_thread_start = options.on_thread_start}) {
  if (options.simulate) inbox.follow(own_game.emplace(scenario, warn));
  if (options.save.empty()) return;
  at_place({"the save"}, [this] { live.restore(opening); });
  opening.told = {};
}

bool LivePiece::edit(const std::string& yaml) {
  if (records) fail("an edit cannot be recorded, since the record would not hold its text");
  const runtime::SharedScenario latest = inbox.latest();
  const scenario::Scenario& playing = *latest;
  // Listeners may keep each label for good, so the numbers come round.
  const std::string label = fmt::format("edit {}", edits = edits % 1000 + 1);
  std::optional<Mounted> pack;
  if (is_a_pack(yaml))
    pack = at_place({label}, [&] {
      return mount_pack(scenario.assets.apart(), label + std::string(pack_extension), source_of(yaml));
    });
  const std::string text = pack ? pack->assets.read_whole(pack->path) : yaml;
  const scenario::Scenario& subject = subject_of_edit(text, playing, scenarios);
  const Mounted edited = pack ? *pack : mount_edit(subject.assets, subject.origin, yaml);
  scenario::Scenario version = scenario::load(edited.assets, edited.path.string(), subject.assignments, warn);
  version.origin = subject.origin;
  // A composer who is connected to the game must not be able to stop its music by a slip.
  version.is_lenient = pack.has_value();
  version.file_stem = subject.file_stem;
  const scenario::Scenario& kept = scenarios.add(label, std::move(version));
  const bool is_taken = &subject != &playing || inbox.post_prompt(events::ScenarioCall{label, true});
  if (is_taken) scenarios.prefer(kept);
  return is_taken;
}

events::LogHeader LivePiece::header() const {
  return runtime::of_a_live_game({.scenario = scenario.name,
                                  .seed = opening.seed,
                                  .assignments = opening.assignments,
                                  .save = opening.state});
}

std::string LivePiece::recording() {
  if (!records) fail("the engine keeps no record; set Options::record");
  const std::vector<events::Event> heard = inbox.logbook().whole();
  events::LogHeader first_line = header();
  first_line.duration = events::Duration{std::min(heard.back().time + Micros{1}, limits::audio_length)};
  StringSink text;
  events::LogWriter log(text, first_line);
  for (const events::Event& event : heard) log.write(event);
  return std::move(text.text);
}

std::string LivePiece::take_log() {
  if (!streams_log) fail("the engine streams no log; set Options::stream_log");
  const std::scoped_lock lock(taking_log);
  if (!log_writer) log_writer.emplace(log_text, header());
  for (const events::Event& event : inbox.logbook().take(seconds(0.1))) log_writer->write(event);
  return std::exchange(log_text.text, {});
}

std::string LivePiece::save() {
  runtime::Save save{.scenario = opening.scenario, .seed = opening.seed, .assignments = opening.assignments};
  live.save_into(save);
  return runtime::pack(save);
}

}  // namespace crosstown::bindings

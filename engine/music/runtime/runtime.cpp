#include "runtime/runtime.hpp"

#include "composer/script.hpp"
#include "runtime/warm_up.hpp"
#include "script/lua_script.hpp"

namespace crosstown::runtime {
namespace {

/// Stops a script at its first fault, with a warning, and lets the music go on.
class ForgivingScript final : public composer::Script {
 public:
  ForgivingScript(std::unique_ptr<composer::Script> script, Warn warn)
      : script_(std::move(script)), warn_(std::move(warn)) {}

  void attach(composer::Performance& performance) override { script_->attach(performance); }
  void run(std::string_view hook) override {
    attempt([&] { script_->run(hook); });
  }
  void hear(const events::Signal& signal) override {
    attempt([&] { script_->hear(signal); });
  }
  void revise(score::Note& note) override {
    attempt([&] { script_->revise(note); });
  }
  void keep(State& state) override {
    script_->keep(state);
    if (!state.loads() || !state.context<composer::ScoreContext>().is_patched)
      state.field("has_failed", has_failed_);
  }

 private:
  void attempt(auto call) {
    try {
      if (!has_failed_) call();
    } catch (const Error& fault) {
      has_failed_ = true;
      warn_(fmt::format("{}; the music goes on without the script", fault.what()));
    }
  }

  std::unique_ptr<composer::Script> script_;
  Warn warn_;
  bool has_failed_ = false;
};

}  // namespace

Runtime::Runtime(const scenario::Scenario& scenario, events::EventSource& events, const Options& options)
    : opening_(scenario),
      events_(events),
      messages_(options.messages),
      warms_up_(options.warms_up),
      scenarios_(options.scenarios != nullptr ? *options.scenarios
                                              : own_scenarios_.emplace(scenario, messages_.warn)),
      layers_(scenario.mix.layers()),
      has_levels_(scenario.music.layers.rows().size(), true),
      composer_(score_of(scenario, scenario.name), scenario.seed, options.rate, *this,
                scenario.is_lenient || options.forgives_settings ? messages_.warn : Warn()) {
  const SharedScenario borrowed(SharedScenario(), &scenario);
  playing_ = std::make_shared<const Loaded>(Loaded{borrowed});
  if (options.is_live) recent_.emplace();
  if (!options.audio) return;
  mixer::Setup setup{options.audio->mix != nullptr ? *options.audio->mix : scenario.mix,
                     scenario.music.tempo,
                     options.rate,
                     options.audio->has_stems,
                     options.audio->gain,
                     scenario.assets,
                     options.audio->stems};
  renderer_.emplace(setup, options.audio->runner);
  streamer_ = &renderer_->streamer();
  empty_sampler_ = renderer_->sampler();
  renderer_->sampler() = load_sounds(scenario);
  playing_ = std::make_shared<const Loaded>(Loaded{borrowed, renderer_->sampler()});
  scenarios_.on_load = [this](const scenario::Scenario& later) { return load_sounds(later); };
}

composer::Composer::Score Runtime::score_of(const scenario::Scenario& scenario,
                                            const std::string& name) const {
  std::unique_ptr<composer::Script> script;
  if (scenario.script) script = script::load_script(*scenario.script, opening_.seed, messages_.print);
  if (script && (opening_.is_lenient || scenario.is_lenient))
    script = std::make_unique<ForgivingScript>(std::move(script), messages_.warn);
  return {&scenario, std::move(script), name};
}

synth::Sampler Runtime::load_sounds(const scenario::Scenario& scenario) const {
  synth::Sampler sampler = empty_sampler_->for_scenario(scenario.sounds);
  for (const auto& sound : scenario.sounds.own()) sampler.load(sound.get(), messages_.warn);
  if (warms_up_) warm_up(scenario, sampler);
  return sampler;
}

std::int64_t Runtime::bytes_held() const {
  return opening_.assets.bytes_held() + (renderer_ ? empty_sampler_->bytes() + streamer_->bytes() : 0);
}

void Runtime::start() {
  if (!std::exchange(has_started_, true)) composer_.start();
}

void Runtime::compose_until(Frames end) {
  start();
  free_what_has_died_away();
  const Micros until = std::max(time_.load(), timeline().rate().time(synth::Synth::horizon(end) + Frames{1}));
  events_.begin_stretch(time_.exchange(until), until);
  while (!summary()) {
    if (!upcoming_) upcoming_ = events_.next();
    if (!upcoming_ || upcoming_->time >= until) break;
    hear(*upcoming_);
    upcoming_.reset();
  }
  if (!summary()) composer_.advance_to(until);
}

void Runtime::hear(const events::Event& event) {
  warn_of_strangers(event);
  composer_.hear(event);
  if (const auto* call = event.as<events::ScenarioCall>(); call != nullptr && !summary())
    change_scenario(*call, event.line);
}

ScenarioCache::Taken Runtime::take_scenario(const std::string& name) {
  ScenarioCache::Taken next = scenarios_.take(name);
  const auto& [scenario, sampler] = *next.loaded;
  // An earlier runtime may have loaded it.
  if (renderer_ && (!sampler || sampler->cache() != empty_sampler_->cache()))
    next.loaded = std::make_shared<const Loaded>(Loaded{scenario, load_sounds(*scenario)});
  return next;
}

void Runtime::change_scenario(const events::ScenarioCall& call, events::LineNumber line) {
  try {
    ScenarioCache::Taken next = take_scenario(call.name);
    composer_.change_to(score_of(*next.loaded->scenario, call.name), call.keep_place);
    if (next.loaded->scenario->origin != latest_->origin) coming_name_ = call.name;
    coming_ = std::move(next);
    latest_ = coming_.loaded->scenario.get();
  } catch (const Error& fault) {
    if (!opening_.is_lenient) fail("line {} of the events: {}", line, fault.what());
    messages_.warn(fmt::format("line {} of the events is skipped: {}", line, fault.what()));
  }
}

std::optional<Frames> Runtime::compose_block(Frames most) {
  compose_until(position_ + most);
  const Frames length = summary() ? std::min(most, summary()->length - position_) : most;
  if (length <= Frames{}) return std::nullopt;
  position_ += length;
  return length;
}

// One log may serve several scores, so a name that this one lacks is no error.
void Runtime::warn_of_strangers(const events::Event& event) {
  constexpr std::size_t most_warnings = 100;
  const auto look_up = [&](std::string_view kind, const std::string& name, const auto& rows) {
    const std::vector<std::string_view> known = names_in(rows);
    if (find_name(name, known) || strangers_.size() == most_warnings ||
        !strangers_.emplace(kind, name).second)
      return;
    messages_.warn(fmt::format("line {} of the events is skipped: {}", event.line,
                               known.empty() ? fmt::format("the scenario has no {} {}", kind, in_quotes(name))
                                             : unknown_name(kind, name, known)));
  };
  match(
      event.what,
      [&](const events::Parameter& what) { look_up("parameter", what.name, latest_->parameters.rows); },
      [&](const events::SectionCall& what) { look_up("section", what.name, latest_->sections); },
      [&](const events::TransitionTrial& what) {
        look_up("section", what.to, latest_->sections);
        if (!what.from.empty()) look_up("section", what.from, latest_->sections);
      },
      [&](const events::Signal& what) {
        if (!latest_->script) look_up("signal", what.name, latest_->signals);
      });
}

void Runtime::hand_over(Frames at) {
  const ScenarioCache::Taken next = std::exchange(coming_, {});
  has_changed_ = true;
  playing_name_ = coming_name_;
  left_.push_back({std::exchange(playing_, next.loaded), at});
  std::erase_if(left_, [&](const Left& one) { return one.loaded == playing_; });
  if (!renderer_) return;
  renderer_->synth().change_sampler(*playing_->sampler);
  renderer_->sampler().count_in(next.robins);
}

// The notes that a change leaves are over within 2.5 s, and until then a gate may start one again.
void Runtime::free_what_has_died_away() {
  constexpr Micros least_wait = seconds(3);
  const SampleRate rate = timeline().rate();
  const Frames now = rate.frames(time_) - Frames{1};
  std::erase_if(left_, [&](const Left& one) {
    const bool is_over = one.at + rate.frames(least_wait) <= now &&
                         (!renderer_ || renderer_->synth().let_go_of(*one.loaded->sampler, now));
    // A caller with no cache of its own may be going to play the same scenario again.
    owes_opening_files_ |= is_over && one.loaded->scenario.get() == &opening_ && !own_scenarios_;
    return is_over;
  });
  if (!owes_opening_files_ || (renderer_ && renderer_->streamer().reads_from(opening_.assets))) return;
  opening_.assets.let_go_of_files();
  owes_opening_files_ = false;
}

// A strip that nothing has played on takes its levels at once.
void Runtime::play(const score::Cue& cue) {
  if (held_back_) return held_back_->push_back(cue);
  if (std::holds_alternative<score::ScenarioChange>(cue.what)) hand_over(cue.frame);
  if (!has_changed_) return perform(cue);
  score::Cue moved = cue;
  const auto move = [this](auto& what) {
    if constexpr (requires { what.layer; }) {
      const score::Layer*& known = shared_[what.layer->name];
      if (known == nullptr) known = &score::welcome(layers_, *what.layer);
      what.layer = known;
    }
  };
  std::visit(move, moved.what);
  if (auto* change = std::get_if<score::StripChange>(&moved.what)) {
    has_levels_.resize(layers_.size());
    if (!has_levels_[change->layer->index]) change->move.length = {};
    has_levels_[change->layer->index] = true;
  }
  perform(moved);
}

void Runtime::perform(const score::Cue& cue) {
  if (recent_) recent_->follow(cue);
  const auto* note = std::get_if<score::Note>(&cue.what);
  const auto tuned = note != nullptr && note->sound->tune != 0
                         ? std::optional(score::Cue{cue.beat, cue.frame, as_heard(*note)})
                         : std::nullopt;
  for (score::CueSink* sink : sinks_) sink->play(tuned ? *tuned : cue);
  if (insert_ != nullptr) return insert_->play(cue);
  if (renderer_) renderer_->play(cue);
}

}  // namespace crosstown::runtime

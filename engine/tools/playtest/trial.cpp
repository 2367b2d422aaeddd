#include "playtest/trial.hpp"

#include <fmt/format.h>

#include "mixer/mixer.hpp"

namespace crosstown::playtest {

namespace {

const scenario::Scenario& seeded(scenario::Scenario& scenario, Seed seed) {
  scenario.seed = seed;
  return scenario;
}

runtime::Runtime::Options options_for(Listening listening) {
  return listening == Listening::audio ? runtime::Runtime::Options{.audio = {{.has_stems = true}}}
                                       : runtime::Runtime::Options{};
}

/// A script's message begins with its file and line, and may go on with values that differ each time.
FaultName name_of_failure(std::string_view message, const scenario::Scenario& scenario) {
  if (!scenario.script || !message.starts_with(scenario.script->name + ":")) return {Fault::failure};
  message.remove_prefix(scenario.script->name.size() + 1);
  const std::string_view line = message.substr(0, message.find_first_not_of("0123456789"));
  return line.empty() ? FaultName{Fault::failure} : FaultName{Fault::failure, {"line", std::string(line)}};
}

/// The most that the music may take to answer a move, in bars.
std::int64_t longest_wait(const scenario::Scenario& scenario, const composer::Section& section,
                          int phrase_bars) {
  const auto is_slow = [](const auto& row) { return row.at > composer::Boundary::bar; };
  const bool is_any_slow =
      std::ranges::any_of(scenario.sections, is_slow) || std::ranges::any_of(scenario.transitions, is_slow);
  return 1 + (is_any_slow ? std::max(phrase_bars, section.bars.value_or(0)) : 1);
}

}  // namespace

Subject::Subject(const tools::SessionRequest& request, std::span<const PlayThrough> logs, const Warn& warn)
    : scenario(
          scenario::load(tools::inputs(), request.scenario, request.assignments, warn, request.overrides)),
      moves(scenario, logs) {
  // The stems are made before the first note.
  std::set<std::string> later;
  for (const PlayThrough& log : logs) {
    for (const events::Event& event : log.events) {
      const auto* const call = event.as<events::ScenarioCall>();
      if (call != nullptr && later.insert(call->name).second)
        scenario.mix.welcome(runtime::load_later(scenario.assets, call->name, scenario, ignore_warning).mix);
    }
  }
}

Trial::Trial(Subject& subject, PlayThrough game, Listening listening)
    : subject_(subject),
      game_(std::move(game)),
      listening_(listening),
      feed_(seeded(subject.scenario, game_.seed), game_),
      runtime_(subject.scenario, feed_, options_for(listening)),
      sounding_(subject.scenario),
      coverage_(subject.scenario),
      music_{subject.scenario.explore, runtime_, sounding_, std::bind_front(&Trial::report, this)} {
  for (const auto make : {watch_silence, watch_flutter, watch_clashes, watch_load})
    watches_.push_back(make(music_));
  if (listening == Listening::audio)
    watches_.push_back(watch_clicks(music_, mixer::track_names(subject.scenario.mix)));
  runtime_.add_sink(*this);
}

Trial::~Trial() {
  constexpr std::size_t most_kept = 4;
  if (listening_ != Listening::audio) return;
  subject_.samplers.push_back(runtime_.renderer().sampler());
  if (subject_.samplers.size() > most_kept) subject_.samplers.pop_front();
}

void Trial::play(const score::Cue& cue) {
  const auto* const change = std::get_if<score::SectionChange>(&cue.what);
  if (change != nullptr && std::exchange(section_, change->name) != change->name) section_start_ = cue.frame;
  if (is_trying_to_leave_) return;
  sounding_.play(cue);
  coverage_.play(cue);
  for (const auto& watch : watches_) watch->play(cue);
}

bool Trial::step() { return (runtime_.summary() || time() < game_.length) && advance(); }

bool Trial::advance() {
  constexpr Frames step_length{4096};
  if (has_failed_) return false;
  std::optional<Frames> length;
  try {
    length = runtime_.compose_block(step_length);
  } catch (const Error& fault) {
    has_failed_ = true;
    report(name_of_failure(fault.what(), subject_.scenario), fault.what(),
           runtime_.timeline().rate().frames(runtime_.performance().clock.time()));
  }
  if (!length || is_trying_to_leave_) return length.has_value();
  const auto tracks = listening_ == Listening::audio ? runtime_.renderer().render(*length)
                                                     : std::span<const std::span<float>>();
  if (!tracks.empty()) mix_ = tracks.front();
  for (const auto& watch : watches_) watch->look(tracks);
  sounding_.forget_before(runtime_.position() - step_length);
  return true;
}

void Trial::add(const events::Event& event) {
  if (event.time >= game_.length || game_.has_end()) return;
  game_.events.push_back(event);
  if (game_.has_end()) game_ = game_.lasting(game_.length);
  feed_.add(event);
}

void Trial::report(FaultName name, std::string cause, Frames start) {
  const auto covers = [&](const FaultName& intended) { return intended.covers(name); };
  if (is_trying_to_leave_ || std::ranges::count(findings_, name, &Finding::name) > 0 ||
      std::ranges::any_of(music_.limits.intended, covers))
    return;
  findings_.push_back({std::move(name), std::move(cause), runtime_.timeline().rate().time(start),
                       std::min(time(), game_.length), music_.bar_at(start), listening_ == Listening::audio});
}

// The last section of a score that the game has no say in is meant to go on.
bool Trial::may_be_stuck() const {
  const composer::Composition& playing = runtime_.performance().keys.composition();
  if (has_failed_ || runtime_.summary() || !subject_.moves.steers_form || &playing != &subject_.scenario ||
      playing.sections.size() < 2)
    return false;
  const composer::Section& section = playing.sections[*playing.sections.find(section_)];
  const auto leads_away = [&](const auto& choice) { return !same_name(choice.first.name, section_); };
  return !section.bars || std::ranges::none_of(section.next.weights, leads_away);
}

bool Trial::stays_after(const Move& move, std::int64_t bars) {
  const Frames entered = section_start_;
  Micros glide;
  for (const Knob& knob : subject_.moves.knobs) glide = std::max(glide, knob.row->glide);
  for (const events::Payload& what : move) feed_.add({time(), 0, what});
  const std::int64_t last_bar = music_.bar_at(music_.now() + music_.frames(glide)) + bars;
  while (music_.bar_at(music_.now()) < last_bar) {
    if (!advance() || section_start_ != entered || runtime_.summary()) return false;
  }
  return true;
}

// Each move is tried with the other parameters at their starts, and at either end, since it may need those.
void Trial::try_to_leave() {
  if (!may_be_stuck()) return;
  const scenario::Scenario& scenario = subject_.scenario;
  const composer::Section& section = scenario.sections[*scenario.sections.find(section_)];
  const std::int64_t wait = longest_wait(scenario, section, runtime_.settings().phrase_bars);
  std::array<Move, 3> bases;
  for (const Knob& knob : subject_.moves.knobs) {
    bases[0].emplace_back(knob.set_to(knob.row->opening()));
    bases[1].emplace_back(knob.set_to(knob.row->range.low));
    bases[2].emplace_back(knob.set_to(knob.row->range.high));
  }
  const std::vector<Move> moves = subject_.moves.all();
  const auto outlasts_every_move = [&](const Move& base) {
    return stays_after(base, wait + std::max(section.at_least, section.bars.value_or(0))) &&
           std::ranges::all_of(moves, [&](const Move& move) {
             Move both = base;
             both.insert(both.end(), move.begin(), move.end());
             return stays_after(both, wait);
           });
  };
  is_trying_to_leave_ = true;
  const bool is_stuck = std::ranges::all_of(bases, outlasts_every_move);
  is_trying_to_leave_ = false;
  if (is_stuck)
    report({Fault::dead_end, {section_}},
           fmt::format("once the music is in {} like this, no parameter, signal or call takes it out again",
                       section_),
           section_start_);
}

const Finding* Trial::look_for(const FaultName& name) {
  const auto first_found = [&] {
    const auto found =
        std::ranges::find_if(findings_, [&](const Finding& one) { return name.covers(one.name); });
    return found != findings_.end() ? &*found : nullptr;
  };
  while (first_found() == nullptr && step()) continue;
  if (name.kind == Fault::dead_end && name.covers({Fault::dead_end, {section_}})) try_to_leave();
  return first_found();
}

}  // namespace crosstown::playtest

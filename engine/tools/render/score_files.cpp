#include "render/score_files.hpp"

#include "city/music/city_music.hpp"
#include "runtime/scenario_cache.hpp"

namespace crosstown::tools {

namespace {

report::ReportFacts facts_of(const scenario::Scenario& scenario, SampleRate rate) {
  if (const auto& duration = scenario.duration;
      duration &&
      (duration->weeks ? *duration->weeks > limits::report_weeks : duration->time > limits::report_length)) {
    fail("--report: {} is past the limit of {} h or {} weeks for a page", duration->text(),
         limits::report_length / one_hour, limits::report_weeks);
  }
  const auto area = city::game_of(scenario).map.area();
  return {scenario.description,
          scenario.seed,
          rate,
          {area.width, area.height},
          city::game_of(scenario).trains.length,
          scenario.mix.layers()};
}

}  // namespace

namespace {

std::tuple<std::size_t, int, int, int> kind_of(const score::Cue& cue) {
  const auto* const control = std::get_if<score::Control>(&cue.what);
  if (control == nullptr) return {cue.what.index(), 0, 0, 0};
  return {cue.what.index(), control->layer->index, control->part, control->controller};
}

}  // namespace

ExcerptMidi::ExcerptMidi(const std::filesystem::path& name, const scenario::Scenario& scenario,
                         const Timeline& piece, const Extent& extent)
    : piece_(piece),
      extent_(extent),
      file_(name),
      timeline_(piece.tempo_at({}), piece.rate(), piece.bar_at({}).meter),
      writer_(scenario.name, timeline_),
      gate_(extent.from, extent.to, piece, *this) {}

OutputFile* ExcerptMidi::finish(Frames end) {
  gate_.reach(end);
  start();
  writer_.finish(timeline_.frame_at(piece_.tick_at(end) - *first_tick_), file_);
  return &file_;
}

// A chord or section that begins on the first frame takes the place of the one before.
void ExcerptMidi::play(const score::Cue& cue) {
  if (cue.frame < extent_.from) return remember(cue);
  if (cue.frame > extent_.from) start();
  if (!first_tick_) in_force_.erase(kind_of(cue));
  write(cue, first_tick_ ? std::max(BeatTicks{}, cue.beat - *first_tick_) : BeatTicks{});
}

void ExcerptMidi::remember(const score::Cue& cue) {
  const auto* harmony = std::get_if<score::HarmonyChange>(&cue.what);
  if (harmony == nullptr || harmony->outcome != score::Outcome::timeout)
    in_force_.insert_or_assign(kind_of(cue), cue);
}

void ExcerptMidi::start() {
  if (first_tick_) return;
  first_tick_ = piece_.tick_at(extent_.from);
  for (const auto& [kind, cue] : in_force_) write(cue, {});
}

void ExcerptMidi::write(score::Cue cue, BeatTicks at) {
  match(cue.what, [&](const score::TempoChange& change) { timeline_.change_tempo(at, change.tempo); });
  cue.beat = at;
  cue.frame = timeline_.frame_at(at);
  writer_.play(cue);
}

ReportFile::ReportFile(Session& session, const OutputNames& names, SampleRate rate)
    : session_(session),
      file_(names.with_extension(".html")),
      page_(session.scenario().name, facts_of(session.scenario(), rate), file_) {
  page_.add_outline("", session.scenario());
}

void ReportFile::add_outline(const std::string& name) {
  const scenario::Scenario& opening = session_.scenario();
  try {
    if (outlined_.insert(name).second)
      page_.add_outline(name, runtime::load_later(opening.assets, name, opening, ignore_warning));
  } catch (const Error&) {
    return;  // The runtime tells of it as it hears the call.
  }
}

std::optional<events::Event> ReportFile::next() {
  std::optional<events::Event> event = session_.next();
  if (!event) return event;
  page_.hear(*event);
  if (const auto* call = event->as<events::ScenarioCall>()) add_outline(call->name);
  return event;
}

}  // namespace crosstown::tools

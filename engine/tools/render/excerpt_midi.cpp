#include "render/excerpt_midi.hpp"

namespace crosstown::tools {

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
  if (!first_tick_) in_force_.erase(cue.what.index());
  write(cue, first_tick_ ? std::max(BeatTicks{}, cue.beat - *first_tick_) : BeatTicks{});
}

void ExcerptMidi::remember(const score::Cue& cue) {
  const auto* harmony = std::get_if<score::HarmonyChange>(&cue.what);
  if (harmony == nullptr || harmony->outcome != score::Outcome::timeout)
    in_force_.insert_or_assign(cue.what.index(), cue);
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

}  // namespace crosstown::tools

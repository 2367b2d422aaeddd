#include "composer/groove.hpp"

namespace crosstown::composer {

Groove::Groove(Stage& stage)
    : stage_(stage),
      rng_(stage.seed, "groove"),
      watch_(stage, stage.settings.rhythm_changes, Rng(stage.seed, "rhythm occasions"), Phase::rhythm,
             [this](score::HarmonyCause /*cause*/) { redraw(); }) {
  stage.agenda.every(
      one_bar, [this] { welcome_groups(); }, Phase::rhythm);
}

void Groove::welcome_groups() {
  for (const GroupId group : stage_.rhythms.ids()) {
    if (stage_.rhythms[group] || stage_.city.destinations_of(group).empty()) continue;
    playing_.push_back(group);
    assign(group, stage_.settings.rhythms);
    tell_layers();
  }
}

void Groove::redraw() {
  if (playing_.empty()) return;
  if (stage_.settings.redraw == Redraw::all) {
    for (const GroupId group : playing_) assign(group, stage_.settings.rhythms);
  } else {
    const bool in_order = stage_.settings.redraw_order == Order::in_order;
    assign(in_order ? playing_[redraws_++ % playing_.size()] : rng_.pick(playing_), stage_.settings.rhythms);
  }
  tell_layers();
}

void Groove::force(GroupId group, const std::vector<theory::Rhythm>& choices) {
  welcome_groups();
  for (const GroupId playing : playing_) {
    if (!group || group == playing) assign(playing, choices.empty() ? stage_.settings.rhythms : choices);
  }
  tell_layers();
}

void Groove::assign(GroupId group, const std::vector<theory::Rhythm>& choices) {
  const bool in_order = stage_.settings.redraw_order == Order::in_order;
  stage_.rhythms[group] = in_order ? choices[assignments_++ % choices.size()] : rng_.pick(choices);
  stage_.performer.announce(score::RhythmChange{score::Layer::pulse, group, *stage_.rhythms[group]});
}

void Groove::tell_layers() const {
  for (const auto& listener : stage_.on_rhythm) listener();
}

}  // namespace crosstown::composer

#include "city/music/city_music.hpp"

#include "city/music/occasions.hpp"
#include "composer/signals.hpp"

namespace crosstown::city {

// Lines have rhythms of their own, so they need no groove.
void CityMusic::join(Performance& performance, const composer::Handover* handover) {
  performance_ = &performance;
  rhythms = decltype(rhythms)(view_.group_count());
  hours_ = 0;
  is_editing_ = false;
  performance.add_part<ChordChanges>("chord changes");
  if (layer("pulse")->generator != "lines") performance.add_part<Groove>("groove");
  if (metro_source.is_written(performance.settings()))
    performance.add_part("metro", [&] { return make_sliding_window(performance, handover == nullptr); });
  performance.add_part("moods", [&] { return make_moods(performance); });
}

void CityMusic::on_event(const events::Event& event) {
  view_.hear(event);
  const Report& report = view_.report();
  performance_->harmony.season = {report.week, report.night};
  if (const auto* edit = event.as<events::Edit>()) is_editing_ = edit->on;
  if (event.as<events::Hour>() == nullptr) return;
  ++hours_;
  performance_->voices.announce(
      score::Remark{"city", std::make_shared<Report>(report), fmt::format("Week {}", report.week)});
}

void CityMusic::name_signals(const events::Event& event, std::vector<std::string_view>& names) const {
  if (event.as<events::Night>() != nullptr && !view_.report().night) names = {"daybreak"};
  if (event.as<events::Screen>() != nullptr && view_.screen() == events::ScreenName::week_end)
    names = {"week_end"};
  if (view_.is_new_day()) names.emplace_back("day");
  if (view_.is_new_week()) names.emplace_back("week");
}

// The game's first hour begins a day and a week too.
void CityMusic::name_hooks(const events::Event& event, std::vector<std::string_view>& names) const {
  const bool is_hour = event.as<events::Hour>() != nullptr;
  if (is_hour && (hours_ == 1 || view_.is_new_week())) names.emplace_back("on_week");
  if (is_hour && (hours_ == 1 || view_.is_new_day())) names.emplace_back("on_day");
  if (is_hour) names.emplace_back("on_hour");
  if (event.as<events::Connection>() != nullptr) names.emplace_back("on_connection");
  if (event.as<events::Night>() != nullptr)
    names.emplace_back(view_.report().night ? "on_night" : "on_daybreak");
  if (event.as<events::Screen>() != nullptr && view_.screen() == events::ScreenName::week_end)
    names.emplace_back("on_week_end");
}

void CityMusic::adjust(score::Effects& effects) const {
  const EffectKeys& own = EffectKeys::in(performance_->settings());
  if (view_.report().night) effects.echo = std::max(effects.echo, as_fraction(own.night_echo));
  if (is_editing_) effects.low_pass_hertz = std::min(effects.low_pass_hertz, own.edit_low_pass);
  if (view_.screen() != events::ScreenName::game)
    effects.low_pass_hertz = std::min(effects.low_pass_hertz, own.screen_low_pass);
}

void CityMusic::raise(std::string_view signal, Trigger trigger) const {
  performance_->parts.find<composer::Signals>()->raise(signal, trigger);
}

std::vector<theory::Rhythm> CityMusic::playing_rhythms() const {
  std::vector<theory::Rhythm> playing;
  for (const auto& rhythm : rhythms) {
    if (rhythm) playing.push_back(*rhythm);
  }
  return playing;
}

}  // namespace crosstown::city

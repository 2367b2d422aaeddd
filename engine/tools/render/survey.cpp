#include "render/survey.hpp"

#include "core/limits.hpp"

namespace crosstown::tools {

namespace {

class Surveyor final : public events::EventSource, public score::CueSink {
 public:
  explicit Surveyor(const RenderRequest& request)
      : request_(request),
        session_(request.session),
        runtime_(session_.scenario(), *this, {.rate = request.rate}) {
    runtime_.add_sink(*this);
    const score::MixSettings& mix = session_.scenario().mix;
    for (const score::StripSettings& bus : mix.strips) is_muted_.push_back(mix.levels_of(bus).is_silenced());
  }

  Survey run() {
    const Frames margin = request_.rate.frames(one_second);
    while (runtime_.position() < last_wanted() + margin && runtime_.compose_block(AudioOptions{}.block)) {
    }
    survey_.timeline = runtime_.timeline();
    if (runtime_.summary()) survey_.length = runtime_.summary()->length;
    survey_.bars.resize(
        survey_.length ? survey_.timeline.bar_at(survey_.timeline.first_tick_from(latest_event_)).number - 1
                       : 0);
    return std::move(survey_);
  }

  std::optional<events::Event> next() override {
    std::optional<events::Event> event = session_.next();
    if (event) latest_event_ = event->time;
    return event;
  }

  void play(const score::Cue& cue) override {
    match(
        cue.what,
        [&](const score::Note& note) {
          count({note.layer->index, note.sound->name, note.group}, cue.beat);
        },
        [&](const score::Clip& clip) {
          const Player player{clip.layer->index, clip.layer->name};
          if (clip.begins()) count(player, cue.beat);
          if (clip.step < score::ClipStep::stinger) clips_.insert(player);
          if (clip.step == score::ClipStep::stop) clips_.erase(player);
        },
        [&](const score::ClipsAhead& /*at_each_bar*/) {
          for (const Player& player : clips_) count(player, cue.beat, 0);
        },
        [&](const score::StripChange& change) {
          is_muted_[change.layer->index] = change.levels.is_silenced();
        },
        [&](const score::HarmonyChange& change) {
          chord_ = change.chord ? change.chord->symbol : change.scale_name();
        });
  }

 private:
  Frames last_wanted() const {
    const Timeline& timeline = runtime_.timeline();
    if (request_.bars && request_.bars->last)
      return timeline.frame_at(timeline.bar_numbered(*request_.bars->last + 1).start);
    return request_.rate.frames(request_.to.value_or(limits::audio_length + limits::tail));
  }

  void count(const Player& player, BeatTicks at, int notes = 1) {
    survey_.players.insert(player);
    if (!request_.highlight || is_muted_[player.layer]) return;
    survey_.bars.resize(
        std::max<std::int64_t>(std::ssize(survey_.bars), runtime_.timeline().bar_at(at).number));
    BarContents& bar = survey_.bars.back();
    bar.notes += notes;
    bar.layers.insert(player.layer);
    bar.instruments.insert(player.instrument);
    bar.chords.insert(chord_);
  }

  const RenderRequest& request_;
  Session session_;
  runtime::Runtime runtime_;
  Survey survey_;
  std::vector<bool> is_muted_;
  /// Those that are playing. A clip counts as an instrument with the name of its layer.
  std::set<Player> clips_;
  std::string chord_;
  Micros latest_event_;
};

}  // namespace

bool needs_survey(const RenderRequest& request) {
  return request.bars || request.highlight || request.is_loop || request.fade ||
         splits_layers(request.stems_by);
}

Survey survey_of(const RenderRequest& request) { return Surveyor(request).run(); }

}  // namespace crosstown::tools

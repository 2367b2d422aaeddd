#include "render/replay.hpp"

namespace crosstown::tools {

namespace {

runtime::Runtime::Options with_cache(runtime::Runtime::Options options, runtime::ScenarioCache& cache) {
  options.scenarios = &cache;
  return options;
}

}  // namespace

Replay::Replay(const scenario::Scenario& scenario, events::EventSource& log, const Options& options,
               std::vector<std::string> stems, std::string save)
    : ReplayInput(scenario, options.messages.warn),
      Runtime(scenario, *this, with_cache(options, cache)),
      log_(log),
      options_(options),
      stems_(std::move(stems)),
      save_(std::move(save)),
      follower_(cache, timeline()),
      overlay_(options.rate),
      score_(timeline(), scenario.mix.layers()) {
  add_sink(follower_);
  add_sink(score_);
}

std::optional<events::Event> Replay::next() {
  std::optional<events::Event> event = log_.next();
  if (!event) return event;
  answered_.hear(*event);
  follower_.hear(*event);
  match(
      event->what, [&](const events::LiveSound& sound) { sounds_.push_back(sound); },
      [&](const events::LiveStandstill& still) {
        if (standstills_.empty() || standstills_.back().at != frames_in(still.at))
          standstills_.push_back({frames_in(still.at)});
        standstills_.back().length += frames_in(still.length);
      });
  return event;
}

void Replay::go_on_from(const std::string& save) {
  music_position_ = restore(
      save, [this](State& state) { state.field("answered", answered_); },
      [this](Frames heard) { score_.begin_at(heard); });
  follower_.resume(performance(), music_position_);
}

void Replay::perform(const score::Cue& cue) {
  if (!answered_.is_a_repeat(cue)) Runtime::perform(cue);
}

std::optional<std::span<const std::span<float>>> Replay::play_on(Frames most) {
  // A game may stall between looking at the harmony and starting its sound.
  constexpr Micros longest_stall = seconds(30);
  if (!save_.empty()) at_place({"the log's save"}, [this] { go_on_from(std::exchange(save_, {})); });
  if (music_position_ == position()) {
    if (!compose_block(most)) return std::nullopt;
    follower_.look_at(performance(), position());
    follower_.move_to(music_position_ - options_.rate.frames(longest_stall));
  }
  const Frames until_standstill = begin_standstill();
  const Frames until_sound = begin_sounds();
  const bool is_still = still_for_ > Frames{};
  const Frames length = std::min(
      {most, until_sound, is_still ? still_for_ : std::min(until_standstill, position() - music_position_)});
  if (is_still) still_for_ -= length;
  else music_position_ += length;
  played_ += length;
  score_.write_before(music_position_, played_);
  if (!options_.audio) return std::span<const std::span<float>>();
  const auto tracks = is_still ? renderer().silence(length) : renderer().render(length);
  overlay_.add_to(tracks.front(), tracks.subspan(1));
  return tracks;
}

Frames Replay::begin_standstill() {
  Frames length;
  for (; !standstills_.empty() && standstills_.front().at <= music_position_; standstills_.pop_front())
    length += standstills_.front().length;
  if (length > Frames{} && played_ + length > options_.rate.frames(limits::audio_length))
    fail("with its pauses, the log is past the limit of 24 h");
  if (length > Frames{}) score_.stand_still(music_position_, length);
  still_for_ += length;
  return standstills_.empty() ? last_frame : standstills_.front().at - music_position_;
}

Frames Replay::begin_sounds() {
  for (; !sounds_.empty() && frames_in(sounds_.front().at) <= played_; sounds_.pop_front())
    begin_sound(sounds_.front());
  return sounds_.empty() ? last_frame : frames_in(sounds_.front().at) - played_;
}

void Replay::begin_sound(const events::LiveSound& sound) {
  const runtime::Scene scene = follower_.scene_at(std::min(music_position_, frames_in(sound.as_of)));
  const composer::Signal* const signal = runtime::instant_signal(scene, sound.name);
  if (signal == nullptr)
    return options_.messages.warn(
        fmt::format("a sound of the log is skipped: the scenario has no signal {} that sounds at once",
                    in_quotes(sound.name)));
  const std::vector<score::Cue> cues =
      runtime::compose_instant(scene, *signal, sound.turn, cache.opening().seed, options_.rate);
  score_.add_sound(played_, mapped(cues, runtime::as_heard), scene.scenario);
  if (!options_.audio) return;
  const auto playing = std::make_shared<runtime::Overlay::Playing>();
  playing->sound = std::make_shared<const runtime::InstantSound>(
      runtime::render_instant(scene, cues, options_.rate, stems_, options_.audio->gain));
  overlay_.play(playing);
}

}  // namespace crosstown::tools

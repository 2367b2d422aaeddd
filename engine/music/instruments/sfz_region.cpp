#include "instruments/sfz_region.hpp"

#include <algorithm>

#include "instruments/sfz_opcodes.hpp"
#include "instruments/sfz_voice.hpp"

namespace crosstown::instruments::sfz {

namespace {

int whole_of(const Values& values, Name name, int usual, int low, int high) {
  return static_cast<int>(std::clamp<double>(values.written(name).value_or(usual), low, high));
}

// SFZ names the last frame of a loop or a sample, and not the one past it.
void take_extent(const Values& values, SoundFile& file) {
  constexpr std::array modes{Looping::never, Looping::one_shot, Looping::always, Looping::while_held};
  const auto frames = [&](Name name) {
    return Frames{nearest_whole(std::max(0.0, values.written(name).value_or(0)))};
  };
  const auto past = [&](Name name) { return frames(name) + Frames{values.written(name) > 0 ? 1 : 0}; };
  file.start = frames("offset");
  if (values.written("end") > 0) file.end = past("end");
  if (values.written("end") == -1) file.waveform = PlainWave::silence;
  if (values.has("loopstart") || values.written("loopend") > 0)
    file.loop = {frames("loopstart"), past("loopend")};
  if (values.written("loopend") > 0) file.looping = Looping::always;
  if (values.has("loopmode")) file.looping = modes[whole_of(values, "loopmode", 0, 0, 3)];
  if (values.has("looptype"))
    file.loop_direction = static_cast<LoopDirection>(whole_of(values, "looptype", 0, 0, 2));
  file.is_reversed = values.written("direction") == 1;
  file.repeats = whole_of(values, "count", 1, 1, 1000);
  if (values.written("count") >= 1) file.looping = Looping::one_shot;
  if (values.written("ownroot") != 1 && !file.waveform) file.root = values.sum("pitchkeycenter", 60);
}

Choke choke_of(const Values& values, std::int64_t pool) {
  constexpr double quick_seconds = 0.006;
  const std::string_view mode = off_modes[whole_of(values, "offmode", 2, 0, 2)];
  Choke choke{nearest_whole(values.sum("group")), nearest_whole(values.sum("offby"))};
  choke.fade = seconds(mode == "time" ? std::clamp(values.sum("offtime", quick_seconds), 0.001, 100.0)
                                      : quick_seconds);
  if (mode == "normal") choke.fade.reset();
  choke.most_in_pool = whole_of(values, "polyphony", 0, 0, 65'536);
  choke.pool = choke.group != 0 ? 2 * choke.group : 2 * pool + 1;
  choke.most_on_a_key = whole_of(values, "notepolyphony", 0, 0, 65'536);
  choke.spares_louder = values.written("noteselfmask") != 0;
  return choke;
}

void take_trigger(const Values& values, Region& region) {
  const std::string_view trigger = triggers[whole_of(values, "trigger", 0, 0, 4)];
  if (trigger.starts_with("release"))
    region.trigger = trigger == "release" ? Trigger::release : Trigger::key_up;
  region.needs_live_note = trigger == "release" && values.written("rtdead") != 1;
  for (const Link& link : values.links("on")) {
    const Interval range{127 * link.get(Aspect::low, 0), 127 * link.get(Aspect::high, 1)};
    if (link.source < controller::count && range.high >= 0) region.starts.emplace_back(link.source, range);
  }
  if (!region.starts.empty()) region.trigger = Trigger::controller;
  if (region.trigger != Trigger::key_down) region.looping = Looping::one_shot;
  region.takes_previous_velocity = values.written("swvel") == 1;
  region.pedal = {whole_of(values, "sustaincc", controller::sustain, 0, 127),
                  values.sum("sustainlo", theory::half_way)};
  if (values.written("sustainsw") == 0) region.pedal.controller.reset();
}

ByController<Micros> lags_of(const Zone& zone, const Values& values) {
  const auto lag = [](double milliseconds) { return seconds(std::clamp(milliseconds / 1000, 0.0, 100.0)); };
  ByController<Micros> lags;
  if (values.has("bendsmooth")) lags.emplace_back(controller::bend, lag(values.sum("bendsmooth")));
  for (const Terms* terms : {&zone.own, zone.inherited.get()}) {
    for (const auto& [term, value] : *terms) {
      if (term.aspect == Aspect::lag) lags.emplace_back(term.source, lag(value));
    }
  }
  return lags;
}

}  // namespace

Region region_of(SoundFile file, const std::shared_ptr<const Zone>& zone, std::int64_t pool) {
  const Keystroke any;
  const Values values(*zone, any);
  take_extent(values, file);
  Region region{std::move(file),
                {whole_of(values, "lokey", 0, -1, 127), whole_of(values, "hikey", 127, -1, 127)},
                {values.sum("lovel"), std::clamp(values.sum("hivel", 127), 0.0, 127.0)},
                {values.sum("lorand"), values.sum("hirand", 1)},
                whole_of(values, "seqposition", 1, 1, 1000) - 1,
                whole_of(values, "seqlength", 1, 1, 1000),
                choke_of(values, pool)};
  take_trigger(values, region);
  // A wave has no end to play to.
  if (region.waveform && region.looping == Looping::one_shot && values.sum("ampegsustain", 100) > 0)
    region.looping = Looping::always;
  region.lags = lags_of(*zone, values);
  region.articulate = [zone](Articulation& articulation, const Keystroke& stroke) {
    articulate({*zone, stroke}, articulation);
  };
  region.plays_for = [zone](const Keystroke& stroke) { return plays_for({*zone, stroke}); };
  return region;
}

}  // namespace crosstown::instruments::sfz

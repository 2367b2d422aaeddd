#include "render/audition.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "files/inputs.hpp"
#include "files/output_names.hpp"
#include "instruments/sfz.hpp"
#include "instruments/sound_files.hpp"
#include "instruments/soundfont.hpp"
#include "runtime/renderer.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

namespace {

using instruments::Instrument;

/// A built-in name wins over a file of the same name.
Instrument instrument_for(const AuditionRequest& request, const Warn& warn) {
  const std::string& name = request.sound;
  if (request.scenario) {
    const instruments::Instruments sounds = scenario::load(inputs(), *request.scenario, {}, warn).sounds;
    return *sounds.in_place_of(sounds.named(name));
  }
  std::error_code ignored;
  const bool looks_like_name =
      name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored);
  const instruments::Instruments built_in;
  if (looks_like_name || find_name(name, names_of(built_in.all()))) return *built_in.named(name);
  const std::string extension = std::filesystem::path(name).extension().string();
  if (find_name(extension, name_array(".sf2", ".sf3")))
    return instruments::SoundFont(inputs(), name).instrument(request.bank, request.program, name);
  if (!same_name(extension, ".sfz"))
    return {.name = name, .regions = {{{.assets = inputs(), .path = name, .normalise = false}}}};
  return instruments::load_sfz(inputs(), name, warn);
}

Frames natural_length(const synth::Source& source, double speed, SampleRate rate) {
  if (source.sample->loops()) return rate.frames(seconds(4));
  return std::clamp(scaled(source.sample->length(), 1 / speed), Frames{1}, rate.frames(limits::audio_length));
}

class Audition {
 public:
  Audition(const AuditionRequest& request, const Warn& warn)
      : request_(request),
        rate_(request.rate),
        sound_(instrument_for(request, warn)),
        trial_(rate_, assets_),
        renderer_({.mix = score::MixSettings::of({layer_}), .rate = rate_, .assets = assets_}) {
    renderer_.sampler().load(&sound_, warn);
  }

  AuditionResult run() {
    constexpr Frames block{4096};
    const Frames natural =
        request_.sweep ? play_sweep() : play(note_for(request_.pitch, request_.velocity), {}, request_.hold);
    const Frames length = request_.duration ? rate_.frames(*request_.duration) : natural;
    for (int id = 0; id < notes_ && (is_cut_short_ || length < natural); ++id) {
      const Frames fade = std::min(edge(), length);
      cues_.push_back({{}, length - fade, score::Release{{id}, score::ReleaseReason::ending, fade}});
    }
    std::ranges::stable_sort(cues_, {}, &score::Cue::frame);
    const std::filesystem::path name =
        output_names(request_.output, std::filesystem::path(request_.sound).stem().string() + "-audition")
            .audio;
    AudioFile file(name, {request_.format, rate_, length});
    for (const score::Cue& cue : cues_) renderer_.play(cue);
    for (Frames done; done < length; done += block)
      file.write(renderer_.render(std::min(block, length - done)).front());
    file.finish()->commit();
    return {rate_.time(length), name};
  }

 private:
  Frames edge() const { return rate_.frames(seconds(0.01)); }

  score::Note note_for(std::optional<theory::Pitch> pitch, std::optional<int> velocity) {
    if (!pitch && sound_.is_pitched && (sound_.regions.empty() || request_.scenario || sound_.is_library)) {
      const theory::PitchRange reach = sound_.is_library ? reach_of(sound_) : theory::PitchRange{};
      pitch = std::clamp(60, reach.low, reach.high);
    }
    if (!velocity) velocity = sound_.is_library || request_.scenario ? 100 : 127;
    score::Note note{.id = {notes_++},
                     .layer = layer_.get(),
                     .sound = &sound_,
                     .pitch = pitch,
                     .cents = 1200 * maths::log2(std::abs(request_.speed)),
                     .gain = score::gain_for(*velocity) / score::loudest_gain,
                     .reverse = request_.speed < 0};
    note.vibrato = request_.vibrato;
    note.tremolo = request_.tremolo;
    note.portamento = {request_.glide_cents, rate_.frames(request_.glide_time)};
    note.velocity = velocity;
    note.lets_go = true;
    return note;
  }

  /// Returns when it is over. With no `hold`, the key is down for as long as the sound takes.
  Frames play(score::Note note, Frames at, std::optional<Micros> hold) {
    std::vector<synth::Source> sources = trial_.sources_for(note);
    if (sources.empty() && !request_.sweep)
      fail("it has no zone for {} at velocity {}", theory::pitch_name(note.pitch.value_or(sound_.key)),
           *note.velocity);
    Frames down;
    for (const synth::Source& source : sources) {
      const double speed = source.speed * std::abs(request_.speed);
      if (speed > dsp::max_speed && !request_.sweep)
        fail("that is past the limit of {} frames of the sound to one of the output", dsp::max_speed);
      down = std::max(down, natural_length(source, speed, rate_));
      if (source.sample->loops() && !source.motion.loudness) note.fade_in = edge();
    }
    const bool is_let_go = hold || sound_.release || sound_.is_library;
    const bool loops =
        std::ranges::any_of(sources, [](const synth::Source& source) { return source.sample->loops(); });
    is_cut_short_ = !is_let_go && (loops || request_.glide_cents != 0);
    if (is_let_go)
      note.length =
          hold ? rate_.frames(*hold) : std::max(down, rate_.frames(request_.duration.value_or(Micros{})));
    note.fade_out = edge() * 3;
    cues_.push_back({{}, at, note});
    return at + (is_let_go ? std::max(*note.length + note.fade_out, end_of(note)) : down);
  }

  Frames end_of(const score::Note& note) {
    Frames end;
    for (const synth::Source& source : trial_.sources_for(note)) {
      const Frames natural =
          source.wait + natural_length(source, source.speed * std::abs(request_.speed), rate_);
      const Frames released =
          *note.length + rate_.frames(seconds(source.motion.loudness ? source.motion.loudness->release : 0));
      end = std::max(end, source.is_one_shot
                              ? natural
                              : (source.sample->loops() ? released : std::min(natural, released)));
    }
    return end;
  }

  // Each note has a second to itself, or a quarter more than its hold.
  Frames play_sweep() {
    const Micros hold = request_.hold.value_or(seconds(0.8));
    std::vector<std::optional<theory::Pitch>> keys{request_.pitch};
    std::vector<std::optional<int>> velocities{request_.velocity};
    if (request_.sweep != Sweep::velocities) {
      keys.clear();
      const theory::PitchRange reach = reach_of(sound_);
      for (theory::Pitch key = std::max(reach.low, 21); key <= std::min(reach.high, 108);
           key += request_.sweep == Sweep::both && sound_.is_pitched ? 3 : 1)
        keys.emplace_back(key);
    }
    if (request_.sweep != Sweep::keys) velocities = {16, 32, 48, 64, 80, 96, 112, 127};
    Frames at;
    Frames end{1};
    for (const auto key : keys) {
      for (const auto velocity : velocities)
        end = std::max(
            end, play(note_for(key, velocity), std::exchange(at, at + rate_.frames(hold) * 5 / 4), hold));
    }
    return end;
  }

  const AuditionRequest& request_;
  SampleRate rate_;
  Instrument sound_;
  Assets assets_;
  std::shared_ptr<const score::Layer> layer_ = std::make_shared<const score::Layer>();
  /// For measuring notes, which must not take the turns of those that are played.
  synth::Sampler trial_;
  runtime::Renderer renderer_;
  std::vector<score::Cue> cues_;
  int notes_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace

AuditionResult audition(const AuditionRequest& request, const Warn& warn) {
  return Audition(request, warn).run();
}

}  // namespace crosstown::tools

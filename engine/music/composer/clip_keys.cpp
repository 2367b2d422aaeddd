#include "composer/clip_keys.hpp"

#include <cmath>

#include "composer/scope.hpp"
#include "core/timeline.hpp"

namespace crosstown::composer {

namespace {

constexpr double leeway_seconds = in_seconds(instruments::clip_leeway);

/// The lengths of a clip and of a section's bars, in seconds.
struct ClipLengths {
  ClipLengths(const WrittenClip& clip, Tempo tempo, const Meter& meter)
      : file(*clip.audio),
        beat(60 / tempo.bpm()),
        bar(beat * in_beats(meter.length())),
        pickup(beat * in_beats(clip.pickup.value_or(BeatTicks{}))),
        whole(of(file.length)) {
    if (!clip.bars && file.tags.loop && of(file.tags.loop->start) >= pickup - leeway_seconds)
      loop = file.tags.loop;
  }

  double of(Frames frames) const { return ratio(frames, {file.rate.hertz}); }
  std::int64_t whole_bars_in(double length) const {
    return static_cast<std::int64_t>(std::max(0.0, length + leeway_seconds) / bar);
  }
  std::int64_t bars_of_loop() const {
    return std::max<std::int64_t>(1, nearest_whole(of(loop->end - loop->start) / bar));
  }

  const instruments::ClipFile& file;
  double beat;
  double bar;
  double pickup;
  double whole;
  /// The file's loop points, unless the keys overrule them.
  std::optional<dsp::Loop> loop;
};

instruments::SharedClipFile clip_file_named(const Field& file) {
  const ScoreScope& scope = scope_of(file);
  return file.parse([&](const std::string& name) {
    const std::filesystem::path path =
        name.starts_with(built_in_prefix)
            ? std::filesystem::path(built_in_prefix) / name.substr(built_in_prefix.size())
            : file.path_to(name);
    if (!scope.files->clips.contains(path))
      scope.files->clips.emplace(path,
                                 std::make_shared<instruments::ClipFile>(*scope.assets, path, scope.warn));
    return scope.files->clips.at(path);
  });
}

}  // namespace

Frames ClipLayout::frames_in(BeatTicks length) const { return Timeline(tempo, rate).frame_at(length); }

score::ClipCourse ClipLayout::course_from(Frames origin) const {
  return {.origin = origin,
          .opening = {origin},
          .length = audio.length_at(rate),
          .loop_start = loop_start,
          .lap = frames_in(lap),
          .is_seamless = audio.seam.has_value()};
}

std::optional<Tempo> WrittenClip::own_tempo() const {
  const instruments::SamplerData& tags = audio->tags;
  if (tempo || tags.tempo || !tags.beats) return tempo ? tempo : tags.tempo;
  return bpm(60 * ratio(Frames{*tags.beats * audio->rate.hertz}, audio->length));
}

ClipLayout WrittenClip::layout_in(Tempo section_tempo, const Meter& meter, SampleRate rate) const {
  const ClipLengths lengths(*this, section_tempo, meter);
  ClipLayout layout{{audio, lengths.loop}, section_tempo, meter, rate};
  if (lengths.loop) {
    layout.loop_start = audio->at_rate(lengths.loop->start, rate);
    layout.intro = meter.length() * lengths.whole_bars_in(lengths.of(lengths.loop->start) - lengths.pickup);
    layout.first_bar_line = std::max(Frames{}, layout.loop_start - layout.frames_in(layout.intro));
    layout.lap = meter.length() * lengths.bars_of_loop();
    return layout;
  }
  const auto& tagged_beats = audio->tags.beats;
  const double held =
      tagged_beats && !tempo ? static_cast<double>(*tagged_beats) * lengths.beat : lengths.whole;
  const std::int64_t count =
      bars ? *bars : std::max<std::int64_t>(1, lengths.whole_bars_in(held - lengths.pickup));
  const double lap_seconds = lengths.bar * static_cast<double>(count);
  layout.first_bar_line = layout.loop_start = layout.frames_in(pickup.value_or(BeatTicks{}));
  layout.lap = meter.length() * count;
  layout.is_measured = !bars;
  if (lengths.pickup == 0 && std::abs(lengths.whole - lap_seconds) <= leeway_seconds)
    layout.audio.seam = {{}, std::min(audio->length, scaled(Frames{audio->rate.hertz}, lap_seconds))};
  return layout;
}

void WrittenClip::require_fit(Tempo section_tempo, const Meter& meter, const std::string& section) const {
  const ClipLengths lengths(*this, section_tempo, meter);
  // `stretch` is how many times as long it is as the section would have it.
  const auto refuse = [&](std::string_view finding, double stretch, std::string_view cure) {
    fail_at(place, "the clip {} {} {:.5g} BPM, and {} is at {} BPM; {}", in_quotes(file), finding,
            section_tempo.bpm() / stretch, section.empty() ? "the music" : "the section " + section,
            section_tempo.bpm(), cure);
  };
  const std::optional<Tempo> own = own_tempo();
  if (const double stretch = own ? section_tempo.bpm() / own->bpm() : 1;
      std::abs(1 / stretch - 1) * lengths.whole > leeway_seconds)
    refuse(tempo ? "has a tempo of" : "is tagged", stretch, "change the tempo or the clip");
  if (lengths.pickup >= lengths.whole)
    fail_at(place, "the pickup of {} is longer than the file", in_quotes(file));
  if (lengths.loop) {
    const double loop = lengths.of(lengths.loop->end - lengths.loop->start);
    const double wanted = lengths.bar * static_cast<double>(lengths.bars_of_loop());
    if (std::abs(loop - wanted) > leeway_seconds)
      refuse(fmt::format("has loop points that make {} bars of {} at", lengths.bars_of_loop(), meter.text()),
             loop / wanted, "to overrule them, give it \"bars\"");
  } else if (const double wanted = lengths.pickup + lengths.bar * bars.value_or(0);
             !own && lengths.whole < wanted - leeway_seconds) {
    refuse(fmt::format("fills its {} bars only at", bars.value_or(0)), lengths.whole / wanted,
           "if it is meant to end early, give it a \"tempo\"");
  }
}

void read(const Field& field, Clips& clips) {
  constexpr std::size_t most_variations = 256;
  clips.clear();
  if (same_name(field.node.text, "none")) return;
  if (field.items().size() > most_variations)
    field.refuse(fmt::format("past the limit of {} variations", most_variations));
  Mistakes mistakes;
  for (const Field& item : field.items()) {
    mistakes.attempt([&] {
      const bool has_keys = item.node.kind == Node::Kind::section;
      ClipKeys keys;
      // With no scope, no number can follow a parameter.
      if (has_keys) read(Field{item.node, item.path}, keys);
      else read(item, keys.file);
      if (keys.file.empty()) item.refuse("a clip needs a \"file\"");
      clips.push_back({keys, clip_file_named(has_keys ? item.at("file") : item), item.node.place});
    });
  }
  mistakes.throw_if_any();
}

void describe(const Clips& clips, Declaration& key) {
  describe(std::vector<ClipKeys>(clips.begin(), clips.end()), key);
  key.kind = Declaration::Kind::text;
  key.is_optional = true;
  if (clips.empty()) key.value = "none";
}

}  // namespace crosstown::composer

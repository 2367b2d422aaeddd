#include "diff/render_diff.hpp"

#include <nlohmann/json.hpp>

#include "files/inputs.hpp"

namespace crosstown::tools {
namespace {

namespace fs = std::filesystem;
using OrderedJson = nlohmann::ordered_json;

struct RenderFiles {
  std::optional<fs::path> audio;
  std::optional<fs::path> log;
};

RenderFiles files_named_by(const fs::path& path) {
  inputs().read_start(path, 1);
  const auto if_there = [](const fs::path& sibling) {
    return fs::exists(sibling) ? std::optional(sibling) : std::nullopt;
  };
  if (!same_name(path.extension().string(), ".jsonl"))
    return {path, if_there(fs::path(path).replace_extension(".timing.jsonl"))};
  const fs::path bare = fs::path(path).replace_extension();
  const auto wav = if_there(fs::path(bare).replace_extension(".wav"));
  return {wav ? wav : if_there(fs::path(bare).replace_extension(".flac")), path};
}

Account account_in(const fs::path& log) { return read_timing_log(*inputs().open(log), log.string()); }

OrderedJson or_null(const auto& value) { return value ? OrderedJson(*value) : OrderedJson(); }
OrderedJson or_null(std::optional<Frames> frames) {
  return frames ? OrderedJson(frames->count) : OrderedJson();
}

OrderedJson notes_json(const Comparison& comparison) {
  const auto describe = [&](const std::optional<Difference>& first) {
    if (!first) return OrderedJson();
    return OrderedJson{{"aspect", name_of(first->aspect)},
                       {"bar", first->bar},
                       {"beat", first->beat},
                       {"seconds", in_seconds(comparison.timeline.time_at(beats(first->beat)))},
                       {"voice", first->row.voice},
                       {"what", first->what},
                       {"cause", first->cause}};
  };
  OrderedJson json{{"first", describe(comparison.first())}};
  for (const AspectResult& result : comparison.aspects)
    json[std::string(name_of(result.aspect))] = {
        {"differences", result.differences}, {"layers", result.layers()}, {"first", describe(result.first)}};
  return json;
}

OrderedJson audio_json(const AudioDifference& audio) {
  return {{"same", audio.is_same},
          {"format_change", or_null(audio.format_change)},
          {"frames_a", audio.length_a.count},
          {"frames_b", audio.length_b.count},
          {"first_frame", or_null(audio.first)},
          {"peak_residual_dbfs", or_null(audio.peak_residual_dbfs)},
          {"rms_residual_dbfs", or_null(audio.rms_residual_dbfs)},
          {"loudness_change_lu", or_null(audio.loudness_change_lu)},
          {"only_gain_db", or_null(audio.only_gain_db)},
          {"only_offset_frames", or_null(audio.only_offset)},
          {"only_length", audio.only_length}};
}

}  // namespace

std::vector<std::string> RenderDifference::lines() const {
  std::vector<std::string> text;
  if (notes) text = notes->details();
  if (notes) text.insert(text.begin(), notes->headline());
  for (const std::string& line : audio ? audio->lines() : std::vector<std::string>{}) text.push_back(line);
  return text;
}

std::string RenderDifference::json() const {
  OrderedJson stage;
  if (!is_same()) stage = notes && notes->first() ? stage_of(notes->first()->aspect) : "audio";
  return OrderedJson{{"same", is_same()},
                     {"stage", stage},
                     {"notes", notes ? notes_json(*notes) : OrderedJson()},
                     {"audio", audio ? audio_json(*audio) : OrderedJson()}}
      .dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

RenderDifference compare_renders(const fs::path& a, const fs::path& b, std::optional<double> tolerance_dbfs,
                                 const Warn& warn) {
  constexpr std::array logged{Aspect::traffic, Aspect::harmony, Aspect::rhythm, Aspect::horns,
                              Aspect::dynamics};
  const RenderFiles was = files_named_by(a);
  const RenderFiles now = files_named_by(b);
  RenderDifference difference;
  if (was.log && now.log) {
    const Account before = account_in(*was.log);
    difference.notes = compare(before, account_in(*now.log), logged);
  }
  if (was.audio && now.audio) difference.audio = compare_audio(*was.audio, *now.audio, tolerance_dbfs, warn);
  if (!difference.notes && !difference.audio)
    fail("there is nothing to compare: one has only audio, and the other only a timing log");
  return difference;
}

}  // namespace crosstown::tools

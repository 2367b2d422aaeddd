#include "lint/recorded.hpp"

#include <map>
#include <set>

#include "clips/clip_stream.hpp"
#include "lint/written.hpp"

namespace crosstown::lint {

namespace {

void decode_whole(const instruments::SharedClipFile& file) {
  clips::ClipDecoder decoder({file}, file->rate);
  const auto page = std::make_unique<clips::Page>();
  for (Frames at; at < file->length; at += clips::page_frames)
    decoder.decode(at, clips::page_frames, {page->left.data(), page->right.data()});
}

/// A clip keeps its own speed, so each tempo that it meets must be the one that it was recorded at.
class ClipTempoCheck {
 public:
  void check(const composer::WrittenClip& clip, const composer::Settings& music, const std::string& where,
             bool tempo_moves) {
    const auto [first, is_new] = tempos_.try_emplace(clip.audio.get(), music.tempo, where);
    const std::string name = in_quotes(clip.file);
    if (first->second.first != music.tempo) {
      tell(clip,
           fmt::format(
               "the clip {} plays at {} BPM in {} and at {} BPM in {}, and can keep in step with only one",
               name, first->second.first.bpm(), first->second.second, music.tempo.bpm(), where),
           {"give one of them another clip for that layer", "disable the layer there"});
    }
    if (tempo_moves) {
      tell(clip, fmt::format("the tempo moves in {}, and the clip {} cannot follow it", where, name),
           {"take out the tempo_ramp, the rubato or the parameter that the tempo follows",
            "disable the layer there"});
    }
  }

  std::vector<Finding> findings;

 private:
  void tell(const composer::WrittenClip& clip, const std::string& fault, std::vector<std::string> cures) {
    if (told_.insert(clip.audio.get()).second)
      findings.push_back({clip.place.before(fault), std::move(cures)});
  }

  std::map<const instruments::ClipFile*, std::pair<Tempo, std::string>> tempos_;
  std::set<const instruments::ClipFile*> told_;
};

// A ramp matters only if there is another tempo to come from.
bool has_moving_tempo(const composer::Arrangement& keys, const std::vector<composer::Arrangement>& all) {
  const auto follows = [](const auto& follower) { return same_name(follower.path, "music.tempo"); };
  const auto differs = [&](const composer::Arrangement& other) {
    return other.music.tempo != keys.music.tempo;
  };
  return std::ranges::any_of(keys.followers, follows) ||
         std::ranges::any_of(keys.music.rubato, [](double factor) { return factor != 1; }) ||
         (keys.music.tempo_ramp > BeatTicks{} && std::ranges::any_of(all, differs));
}

}  // namespace

std::vector<Finding> clip_findings(const scenario::Scenario& scenario) {
  for (const auto& entry : scenario.files->clips) decode_whole(entry.second);
  const std::vector<composer::Arrangement> arrangements = arrangements_of(scenario);
  ClipTempoCheck tempos;
  for (std::size_t index = 0; index < arrangements.size(); ++index) {
    const composer::Settings& music = arrangements[index].music;
    const std::string where =
        scenario.sections.empty() ? "the piece" : "the section " + scenario.sections[index].name;
    for (const composer::LayerSettings& layer : music.layers) {
      const auto* const keys = layer.own.as<composer::ClipSettings>();
      if (keys == nullptr || !keys->enabled) continue;
      for (const composer::WrittenClip& clip : keys->clip)
        tempos.check(clip, music, where, has_moving_tempo(arrangements[index], arrangements));
    }
  }
  return tempos.findings;
}

std::vector<Finding> transition_findings(const scenario::Scenario& scenario) {
  std::set<const composer::Transition*> taken;
  for (const composer::Section& from : scenario.sections) {
    for (const composer::Section& to : scenario.sections)
      taken.insert(&scenario.transitions.between(from.name, to.name));
  }
  std::vector<Finding> findings;
  for (const composer::Transition& transition : scenario.transitions) {
    if (!taken.contains(&transition))
      findings.push_back(
          {transition.place.before("this transition is never made, since a later one fits wherever it does"),
           {"put it after the more general one", "take it out"}});
  }
  return findings;
}

}  // namespace crosstown::lint

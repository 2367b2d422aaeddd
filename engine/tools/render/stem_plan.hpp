// Says which of the synth's tracks go into each file. For stems by instrument or group, it gives a layer one
// strip for each stem that it plays in, all set alike, and deals the notes to them. The mix then changes only
// by rounding, unless the layer has a compressor of its own, which is refused.
#pragma once

#include <map>

#include "render/survey.hpp"

namespace crosstown::tools {

class StemPlan final : public score::CueSink {
 public:
  struct Stem {
    std::string name;
    /// Of the renderer, whose track 0 is the mix.
    std::vector<std::size_t> tracks;
    /// A file is written only if it has sound.
    bool is_optional = false;
  };

  /// `survey` is there if the stems split layers.
  StemPlan(const scenario::Scenario& scenario, StemsBy by, const std::optional<Survey>& survey);

  /// For the synth.
  const score::MixSettings& mix() const { return mix_; }
  /// Those that get a stem, or none if every layer does.
  const std::vector<std::string>& stem_strips() const { return stem_strips_; }
  /// The last is the effect returns.
  const std::vector<Stem>& stems() const { return stems_; }

  /// Before the first cue.
  void feed(score::CueSink& renderer) { renderer_ = &renderer; }
  void play(const score::Cue& cue) override;

 private:
  std::string stem_of(const std::string& instrument, GroupId group) const;
  void add_strip(score::StripSettings strip, const std::string& stem);

  void refuse_split_compressor(const score::Layer& layer, const score::StripLevels& levels);

  StemsBy by_;
  score::MixSettings mix_;
  std::vector<std::string> stem_strips_;
  std::vector<Stem> stems_;
  /// By the index of the scenario's layer, and then by stem.
  std::map<int, std::map<std::string, const score::Layer*>> strips_;
  score::CueSink* renderer_ = nullptr;
};

}  // namespace crosstown::tools

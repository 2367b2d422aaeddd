// Plays every layer that has clips, and the clips of signals.
#pragma once

#include <set>

#include "composer/clip_layer.hpp"

namespace crosstown::composer {

struct Handover;

class ClipLayers final : public Part {
 public:
  ClipLayers(Performance& performance, const Handover* handover);

  void on_event(const events::Event& event) override;
  void on_settings(score::MixMove /*move*/) override { wake_at(clock_.now()); }
  void on_next_bar() override { wake_at(clock_.now()); }
  void on_place() override { wake_at(clock_.now()); }
  void keep(State& state) override;
  void on_resume() override;

  /// Plays a clip once, over whatever the layer has. Its first bar line waits for the signal's grid.
  void sting(const WrittenClip& clip, const Signal& signal, std::optional<Trigger> trigger);
  Frames silent_at() const { return voices_.silent_at(); }

 private:
  struct Stinger {
    WrittenClip clip;
    const score::Layer* layer;
    BeatTicks bar_line;
    std::optional<Trigger> trigger;

    void keep(State& state) { state("clip layer bar_line trigger", clip, layer, bar_line, trigger); }
  };

  const ClipSettings& keys_of(const ClipLayer& layer) const;
  ClipMoment moment();
  void wake_at(BeatTicks tick);
  void follow();
  void play_stingers();
  void list_what_may_come(const ClipMoment& now);

  Performance& performance_;
  Clock& clock_;
  ClipVoices voices_;
  std::vector<ClipLayer> layers_;
  /// Those of the last scenario that this one does not go on with.
  std::vector<ClipLayer> left_behind_;
  std::vector<Stinger> stingers_;
  std::set<BeatTicks> wakes_;
  /// As things were when it last looked. The place is empty until it has.
  std::optional<FormPlace> place_;
  BeatTicks section_start_;
  std::optional<BeatTicks> next_list_;
  Action<BeatTicks> wake_{clock_, "wake", [this](BeatTicks tick) {
                            wakes_.erase(tick);
                            follow();
                          }};
};

}  // namespace crosstown::composer

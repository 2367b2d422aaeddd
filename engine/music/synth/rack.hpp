// Voices of one layer, with a bus of their own. Racks have nothing in common, so threads can render them at
// once.
#pragma once

#include <atomic>
#include <list>
#include <variant>
#include <vector>

#include "dsp/two_rate_bus.hpp"
#include "synth/voice.hpp"

namespace crosstown::synth {

/// Aligned so that two threads never write to one cache line.
class alignas(64) Rack {
 public:
  // What a voice is told. Each goes to its call of the same name.
  struct Release {
    Frames fade;
  };
  struct LetGo {
    std::optional<Frames> at;
  };
  struct Reshape {
    Source source;
    Frames glide;
  };
  /// One for a voice that has ended does nothing.
  struct Change {
    VoiceId voice;
    std::variant<Voice, Release, LetGo, score::Ramp, Reshape> what;
  };

  struct Scheduled {
    Frames at;
    Change change;
  };
  /// Larger lists, which the thread that prepares has made for the thread that renders.
  struct Room {
    std::vector<Scheduled> scheduled;

    std::vector<Voice> voices;
    /// It then has the old lists, for the thread that prepares to free.
    std::atomic<bool> is_taken = false;
  };

  Rack(const score::Layer& layer, int max_periods) : layer_(&layer), bus_(max_periods * dsp::period_frames) {}

  const score::Layer& layer() const { return *layer_; }
  /// Frames and voice ids never decrease. Allocates if it has no room, so that `render` need not.
  void schedule(Frames at, const Change& change);
  /// For the thread that prepares, before it sends each change to a rack that must not allocate. Unless it is
  /// null, the room must be sent first. No more is made than for `most_voices`, and as many changes or 1,024.
  Room* make_room_for(const Change& change, int most_voices);
  /// Real-time safe, as are the next three.
  void move_into(Room& room);
  /// In place of `schedule`, for a voice that there is no room for.
  void leave_out(const Voice& voice);
  bool has_room_for_change() const { return scheduled_.size() < scheduled_.capacity(); }
  bool has_room_for_voice() const { return voices_.size() + coming_ < voices_.capacity(); }
  bool is_idle() const { return voices_.empty() && scheduled_.empty(); }
  int voices() const { return static_cast<int>(voices_.size()); }

  /// Fills the bus from `start`, which is on the control grid.
  void render(Frames start, std::span<const Bent> periods, bool is_audible);
  dsp::TwoRateBus& bus() { return bus_; }
  /// For the thread that prepares, which hands it on with each voice that needs it.
  dsp::VoiceBank& bank() { return *(bank_ ? bank_ : bank_ = std::make_shared<dsp::VoiceBank>()); }
  /// For what its voices send to the reverb by themselves. It must outlive the rack.
  void send_reverb_to(dsp::TwoRateBus& bus) { reverb_ = &bus; }

 private:
  /// How the thread that prepares knows when more room may be needed.
  struct Load {
    /// Those that have been sent, and are not done with.
    std::atomic<int> voices = 0;
    std::atomic<int> changes = 0;
    int room_for_voices = 0;
    int room_for_changes = 0;
    std::list<Room> rooms;
  };

  /// From this frame of the bus, or silently.
  void play_tile(std::span<const Bent> tile, std::optional<int> start);
  void apply(const Scheduled& scheduled);

  const score::Layer* layer_;
  std::vector<Scheduled> scheduled_;
  /// How many voices are in `scheduled_`.
  std::size_t coming_ = 0;
  /// In order of id, which is also the order of summing.
  std::vector<Voice> voices_;
  dsp::TwoRateBus bus_;
  dsp::TwoRateBus* reverb_ = nullptr;
  std::shared_ptr<dsp::VoiceBank> bank_;
  std::unique_ptr<Load> load_ = std::make_unique<Load>();
  bool is_given_room_ = false;
};

}  // namespace crosstown::synth

#include <fmt/format.h>
#include <limits>
#include <map>

#include "midi/channels.hpp"
#include "midi/layout.hpp"

namespace crosstown::midi {

namespace {

class LayerLayout final : public Layout {
 public:
  explicit LayerLayout(const Timeline& timeline) : timeline_(timeline) {}

  Seat seat(const score::Note& note, const score::Cue& cue) override {
    const BeatTicks silent_at =
        note.length
            ? std::max(cue.beat + BeatTicks{1}, timeline_.tick_at(cue.frame + *note.length + note.fade_out))
            : BeatTicks{std::numeric_limits<std::int64_t>::max()};
    const int port = port_of(*note.layer);
    const Channel channel = ports_[port].assign(note, silent_at);
    const GroupId group = note.layer->is_split_by_group ? note.group : GroupId{};
    return {{note.layer->index, group.value},
            {port, channel, channel == drum_channel ? drum_key_of(note) : *note.pitch}};
  }

  void cut_short(const Seat& seat, score::NoteId /*id*/, Frames silent_at) override {
    ports_[seat.key.port].free_early(seat.key.channel, timeline_.tick_at(silent_at));
  }

  void strike(const Seat& seat, BeatTicks at, const score::Note& note) override {
    Track& track = track_for(seat, *note.layer);
    ports_[seat.key.port].prepare(track, at, seat.key.channel, note, timeline_.rate());
    track.message(at, Status::note_on, seat.key.channel, {seat.key.number, velocity_of(note)});
  }

  void lift(const Seat& seat, BeatTicks at) override {
    lift_key(tracks_.at(seat.track), at, seat.key.channel, seat.key.number);
  }

  int track_count() const override { return static_cast<int>(tracks_.size()); }

  void finish(BeatTicks end, ByteSink& sink) override {
    for (auto& [key, track] : tracks_) track.finish(end, sink);
  }

 private:
  /// The built-in layers fill the first port, so each of the scenario's own has another.
  int port_of(const score::Layer& layer) {
    if (layer.is_built_in) return 0;
    return ports_of_own_layers_.try_emplace(layer.index, std::ssize(ports_of_own_layers_) + 1).first->second;
  }

  Track& track_for(const Seat& seat, const score::Layer& layer) {
    if (const auto found = tracks_.find(seat.track); found != tracks_.end()) return found->second;
    const GroupId group{seat.track.second};
    Track& track =
        tracks_.emplace(seat.track, Track(group ? fmt::format("{} {}", layer.name, group.value) : layer.name))
            .first->second;
    if (seat.key.port > 0) track.meta({}, Meta::port, big_endian(seat.key.port, 1));
    return track;
  }

  const Timeline& timeline_;
  std::map<TrackKey, Track> tracks_;
  std::map<int, Channels> ports_;
  std::map<int, int> ports_of_own_layers_;
};

}  // namespace

std::unique_ptr<Layout> layout_by_layer(const Timeline& timeline) {
  return std::make_unique<LayerLayout>(timeline);
}

}  // namespace crosstown::midi

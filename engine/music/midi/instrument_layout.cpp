#include <fmt/format.h>
#include <deque>
#include <map>
#include <tuple>

#include "midi/instrument_track.hpp"
#include "midi/layout.hpp"

namespace crosstown::midi {

namespace {

class InstrumentLayout final : public Layout {
 public:
  explicit InstrumentLayout(SampleRate rate) : rate_(rate) {}

  // Notes of one instrument that overlap with different tunings, as horns do, need further tracks.
  Seat seat(const score::Note& note, const score::Cue& cue) override {
    const bool is_drum = !note.pitch;
    std::vector<int>& own = by_instrument_[{note.layer->index, note.sound->name, is_drum}];
    auto found =
        std::ranges::find_if(own, [&](int index) { return tracks_[index].can_take(note, cue.frame); });
    if (found == own.end()) found = own.insert(own.end(), add_track(note, is_drum, own.size()));
    InstrumentTrack& track = tracks_[*found];
    track.take(note, cue.frame);
    return {{note.layer->index, *found},
            {track.port(), track.channel(), is_drum ? drum_key_of(note) : *note.pitch},
            true};
  }

  void cut_short(const Seat& seat, score::NoteId id, Frames silent_at) override {
    track_of(seat).cut_short(id, silent_at);
  }

  void strike(const Seat& seat, BeatTicks at, const score::Note& note) override {
    track_of(seat).strike(at, seat.key.number, note);
  }

  void lift(const Seat& seat, BeatTicks at) override { track_of(seat).lift(at, seat.key.number); }

  int track_count() const override { return static_cast<int>(tracks_.size()); }

  void finish(BeatTicks end, ByteSink& sink) override {
    for (const auto& [instrument, indices] : by_instrument_) {
      for (const int index : indices) tracks_[index].finish(end, sink);
    }
  }

 private:
  InstrumentTrack& track_of(const Seat& seat) { return tracks_[seat.track.second]; }

  int add_track(const score::Note& note, bool is_drum, std::size_t earlier_tracks) {
    std::string name = fmt::format("{}: {}", note.layer->name, note.sound->name);
    if (earlier_tracks > 0) name += fmt::format(" {}", earlier_tracks + 1);
    const auto [port, channel] = is_drum ? std::pair(0, drum_channel) : next_channel();
    tracks_.emplace_back(name, port, channel, note, rate_);
    return track_count() - 1;
  }

  std::pair<int, Channel> next_channel() {
    constexpr int pitched_channels = 15;
    const int place = channels_taken_ % pitched_channels;
    return {channels_taken_++ / pitched_channels, place < drum_channel ? place : place + 1};
  }

  SampleRate rate_;
  std::deque<InstrumentTrack> tracks_;
  /// Indices of `tracks_`, by layer, instrument, and whether they are on the drum channel.
  std::map<std::tuple<int, std::string, bool>, std::vector<int>> by_instrument_;
  int channels_taken_ = 0;
};

}  // namespace

std::unique_ptr<Layout> layout_by_instrument(SampleRate rate) {
  return std::make_unique<InstrumentLayout>(rate);
}

}  // namespace crosstown::midi

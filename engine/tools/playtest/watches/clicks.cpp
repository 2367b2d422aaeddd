// A click is a step in the wave that stands alone. The bend of a drum's wave stays sharp for some time after
// it is hit, and that of a bright tone is as sharp in each of its cycles.
#include <fmt/format.h>

#include <deque>

#include "core/maths.hpp"
#include "playtest/watch.hpp"

namespace crosstown::playtest {

namespace {

class ClickWatch final : public Watch {
 public:
  ClickWatch(const Watched& music, std::vector<std::string> track_names)
      : music_(music),
        names_(std::move(track_names)),
        least_step_(static_cast<float>(maths::decibels_to_gain(music.limits.click))) {}

  void look(std::span<const std::span<float>> tracks) override {
    const std::size_t size = tracks.front().size();
    lead_ins_.resize(tracks.size());
    for (std::size_t start = 0; start + slice_samples <= size; start += slice_samples) {
      Slice slice{sharpest_bend(tracks, 0, start)};
      if (slice.bend > least_step_ && slice.bend > standing_out * sharpest_among(around + 2, around * 2 + 2))
        slice.track = sharpest_stem(tracks, start);
      slices_.pop_front();
      slices_.push_back(slice);
      judge(music_.now() -
            Frames{static_cast<std::int64_t>(size - start + (around + 1) * slice_samples) / synth::channels});
    }
    for (std::size_t track = 0; track < tracks.size() && size >= lead_in; ++track)
      std::ranges::copy(tracks[track].last(lead_in), lead_ins_[track].begin());
  }

 private:
  static constexpr std::size_t slice_samples = std::size_t{32} * synth::channels;
  static constexpr std::size_t lead_in = std::size_t{2} * synth::channels;
  /// So many slices to either side hold a whole cycle of the lowest tone.
  static constexpr std::size_t around = 48;
  static constexpr float standing_out = 8;

  struct Slice {
    float bend = 0;
    /// The stem that it comes from, if it stood out from what went before.
    std::size_t track = 0;
  };

  /// The second difference, which for a step is the size of the step.
  float sharpest_bend(std::span<const std::span<float>> tracks, std::size_t track, std::size_t start) const {
    std::array<float, lead_in + slice_samples> wave{};
    std::copy_n(start == 0 ? lead_ins_[track].data() : &tracks[track][start - lead_in], lead_in,
                wave.begin());
    std::copy_n(&tracks[track][start], slice_samples, &wave[lead_in]);
    float sharpest = 0;
    for (std::size_t at = 0; at < slice_samples; ++at)
      sharpest = std::max(sharpest, std::abs(wave[at] - 2 * wave[at + synth::channels] + wave[at + lead_in]));
    return sharpest;
  }

  std::size_t sharpest_stem(std::span<const std::span<float>> tracks, std::size_t start) const {
    std::pair<float, std::size_t> sharpest;
    for (std::size_t track = 1; track < tracks.size(); ++track)
      sharpest = std::max(sharpest, {sharpest_bend(tracks, track, start), track});
    return sharpest.second;
  }

  float sharpest_among(std::size_t from, std::size_t to) const {
    float sharpest = 0;
    for (std::size_t index = from; index < to; ++index) sharpest = std::max(sharpest, slices_[index].bend);
    return sharpest;
  }

  /// Of the slice in the middle. A step may spill into the one on either side.
  void judge(Frames at) const {
    const Slice& slice = slices_[around + 1];
    if (slice.track == 0 || slice.bend < standing_out * sharpest_among(around + 3, slices_.size())) return;
    const std::string& layer = names_[slice.track];
    music_.report({Fault::click, {layer}},
                  fmt::format("the wave of {} takes a sudden step of {:.0f} dB{}", layer,
                              maths::gain_to_decibels(slice.bend), place_in(layer, at)),
                  at);
  }

  std::string place_in(const std::string& layer, Frames at) const {
    const Frames near = music_.frames(seconds(0.01));
    std::string place;
    for (const Sounding::Voice& voice : music_.sounding.voices()) {
      if (voice.layer->name != layer || voice.onset > at + near) continue;
      const std::string what =
          fmt::format("{} {}", voice.clip ? "the clip" : "a note of", printable(voice.name));
      if (voice.onset > at - near) return fmt::format(", as {} begins", what);
      place = fmt::format(", {:.2f} s into {}", ratio(at - voice.onset, music_.frames(one_second)), what);
    }
    return place;
  }

  const Watched& music_;
  std::vector<std::string> names_;
  float least_step_;
  /// The last samples of each track.
  std::vector<std::array<float, lead_in>> lead_ins_;
  std::deque<Slice> slices_ = std::deque<Slice>(around * 2 + 3);
};

}  // namespace

std::unique_ptr<Watch> watch_clicks(const Watched& music, std::vector<std::string> track_names) {
  return std::make_unique<ClickWatch>(music, std::move(track_names));
}

}  // namespace crosstown::playtest

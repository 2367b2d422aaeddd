#include "dsp/signal.hpp"

#include <algorithm>

#include "dsp/bus.hpp"

namespace crosstown::dsp {

Signal::Signal(std::vector<float> samples) : length_{std::ssize(samples)} {
  reader_ = std::make_shared<Reader>([held = std::move(samples)](Frames from, std::span<float> wanted) {
    std::copy_n(held.begin() + from.count, wanted.size(), wanted.begin());
  });
}

// Short stretches stay in the cache on their way through each step.
void Signal::read(Frames from, std::span<float> samples) const {
  constexpr Frames most{1 << 14};
  const Frames end = from + Frames{std::ssize(samples)};
  const Frames first = std::clamp(Frames{}, from, end);
  const Frames last = std::clamp(length_, first, end);
  std::ranges::fill(samples.first((first - from).count), 0.0F);
  std::ranges::fill(samples.last((end - last).count), 0.0F);
  for (Frames at = first; at < last; at += most)
    (*reader_)(at, samples.subspan((at - from).count, std::min(most, last - at).count));
}

std::vector<float> Signal::read(Frames from, Frames length) const {
  std::vector<float> samples(length.count);
  read(from, samples);
  return samples;
}

Signal Signal::part(Frames from, Frames end) const {
  return {end - from,
          [whole = *this, from](Frames at, std::span<float> samples) { whole.read(from + at, samples); }};
}

Signal Signal::followed_by(const Signal& next) const {
  return {length_ + next.length_, [first = *this, next](Frames at, std::span<float> samples) {
            const std::int64_t early =
                std::clamp<std::int64_t>((first.length_ - at).count, 0, std::ssize(samples));
            first.read(at, samples.first(early));
            next.read(at + Frames{early} - first.length_, samples.subspan(early));
          }};
}

Signal Signal::patched(Frames from, std::vector<float> samples) const {
  const Signal patch(std::move(samples));
  return part({}, from).followed_by(patch).followed_by(part(from + patch.length_, length_));
}

Signal Signal::repeated_for(Frames length) const {
  return {length, [lap = *this](Frames at, std::span<float> samples) {
            for (at = at % lap.length_; !samples.empty(); at = {}) {
              const std::int64_t count =
                  std::min<std::int64_t>((lap.length_ - at).count, std::ssize(samples));
              lap.read(at, samples.first(count));
              samples = samples.subspan(count);
            }
          }};
}

Signal Signal::reversed() const {
  return {length_, [forward = *this](Frames at, std::span<float> samples) {
            forward.read(forward.length_ - at - Frames{std::ssize(samples)}, samples);
            std::ranges::reverse(samples);
          }};
}

Signal Signal::amplified(float gain) const {
  if (gain == 1) return *this;
  return {length_, [plain = *this, gain](Frames at, std::span<float> samples) {
            plain.read(at, samples);
            for (float& value : samples) value *= gain;
          }};
}

Signal Signal::converted(const std::shared_ptr<const RateConverter>& converter) const {
  return {converter->length_of(length_), [input = *this, converter](Frames at, std::span<float> samples) {
            const Frames first = converter->first_input(at);
            const Frames end = converter->end_of_input(at + Frames{std::ssize(samples)});
            converter->convert(input.read(first, end - first).data(), at, samples);
          }};
}

Signal Signal::filtered(std::vector<float> taps) const {
  return {length_, [input = *this, taps = std::move(taps)](Frames at, std::span<float> samples) {
            const Frames reach{std::ssize(taps)};
            const Frames length = round_up(Frames{std::ssize(samples)}, Frames{64});
            const std::vector<float> around = input.read(at - reach, length + reach * 2);
            std::vector<float> output(length.count);
            filter_symmetrically(&around[reach.count], taps, output);
            std::copy_n(output.begin(), samples.size(), samples.begin());
          }};
}

}  // namespace crosstown::dsp

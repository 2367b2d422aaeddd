#include "bindings/device_output.hpp"

namespace crosstown::bindings {

namespace {

SampleRate device_rate(int hertz) {
  if (hertz < dsp::RateFilter::lowest_rate.hertz || hertz > 384'000)
    fail("sample_rate: expected 8000 to 384000, not {}", hertz);
  return {hertz};
}

}  // namespace

DeviceOutput::DeviceOutput(int hertz, std::size_t buses)
    : own_rate_(device_rate(hertz).is_supported() ? SampleRate{hertz} : SampleRate{}),
      hertz_(hertz),
      filter_(std::make_unique<dsp::RateFilter>(own_rate_, SampleRate{hertz})),
      streams_(buses + 1, dsp::RateStream(own_rate_)),
      bus_inputs_(buses) {}

void DeviceOutput::set_rate(int hertz) {
  filter_.replace(std::make_unique<dsp::RateFilter>(own_rate_, device_rate(hertz)));
  hertz_ = hertz;
}

Listener DeviceOutput::in_device_frames(Listener listener, bool is_ahead) const {
  if (!listener) return {};
  return [this, is_ahead, listener = std::move(listener)](Moment moment) {
    moment.frame = on_device({moment.frame});
    moment.offset = static_cast<int>(on_device({moment.offset}));
    if (!is_ahead) moment.offset = std::min(block_done_ + moment.offset, std::max(0, block_frames_ - 1));
    listener(moment);
  };
}

void DeviceOutput::render(runtime::LiveRuntime& live, Fill fill, float* samples, float* const* buses,
                          int frames) {
  const auto filter = filter_.use();
  block_frames_ = std::max(0, frames);
  block_done_ = 0;
  Frames length{block_frames_};
  const auto part_of = [&](float* whole) {
    return std::span(whole + std::ptrdiff_t{synth::channels} * block_done_,
                     static_cast<std::size_t>(length.count * synth::channels));
  };
  if (!live.has_started() || (filter->taps.empty() && !has_converted_)) {
    (live.*fill)(part_of(samples), buses);
    if (has_converted_) return;
    streams_.back().remember(part_of(samples));
    for (std::size_t bus = 0; buses != nullptr && bus < bus_inputs_.size(); ++bus)
      streams_[bus].remember(part_of(buses[bus]));
    return;
  }
  has_converted_ = true;
  for (; block_done_ < block_frames_; block_done_ += static_cast<int>(length.count)) {
    length = std::min(dsp::RateStream::most_frames, Frames{block_frames_ - block_done_});
    for (std::size_t bus = 0; bus < bus_inputs_.size(); ++bus) {
      const std::span<float> input = streams_[bus].room_for(length, *filter);
      std::ranges::fill(input, 0.0F);
      bus_inputs_[bus] = input.data();
    }
    (live.*fill)(streams_.back().room_for(length, *filter), buses != nullptr ? bus_inputs_.data() : nullptr);
    streams_.back().convert(part_of(samples), *filter);
    for (std::size_t bus = 0; bus < bus_inputs_.size(); ++bus) {
      if (buses != nullptr) streams_[bus].convert(part_of(buses[bus]), *filter);
      else streams_[bus].pass(length);
    }
  }
}

}  // namespace crosstown::bindings

// Mono audio that is worked out as it is read, so that a long recording can be cut, looped and converted
// without being held in memory. A frame is the same in whatever stretch it is read. Any thread may read it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "dsp/rate_conversion.hpp"

namespace crosstown::dsp {

class Signal {
 public:
  /// It is asked only for frames within the length.
  using Reader = std::function<void(Frames from, std::span<float> samples)>;

  Signal(Frames length, Reader reader)
      : length_(length), reader_(std::make_shared<Reader>(std::move(reader))) {}
  explicit Signal(std::vector<float> samples);

  Frames length() const { return length_; }
  /// It is silent before its start and past its end.
  void read(Frames from, std::span<float> samples) const;
  std::vector<float> read(Frames from, Frames length) const;
  std::vector<float> whole() const { return read({}, length_); }

  Signal part(Frames from, Frames end) const;
  Signal followed_by(const Signal& next) const;
  /// With these in place of its own, from that frame on.
  Signal patched(Frames from, std::vector<float> samples) const;
  Signal repeated_for(Frames length) const;
  Signal reversed() const;
  Signal amplified(float gain) const;
  Signal converted(const std::shared_ptr<const RateConverter>& converter) const;
  /// By a symmetrical filter, of which these are the middle tap and those to one side.
  Signal filtered(std::vector<float> taps) const;

 private:
  Frames length_;
  std::shared_ptr<const Reader> reader_;
};

}  // namespace crosstown::dsp

#include <algorithm>

#include "dsp/voice_bank.hpp"

// As for the resampler.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/voice_bank_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// One stage, for a vector of voices. Its state moves by steps, which keeps low cutoffs exact in floats.
template <class Tag>
struct StageLanes {
  using Voices = hn::Vec<Tag>;

  HWY_INLINE void tune(const VoiceBank::Tunings& tunings, int lane) {
    const Tag tag;
    const auto number = [&](int index) HWY_ATTR { return hn::Load(tag, &tunings[index][lane]); };
    // The tangent is as in quick_tan.
    const Voices square = hn::Mul(number(0), number(0));
    const auto less = [&](float whole, Voices rest)
                          HWY_ATTR { return hn::Sub(hn::Set(tag, whole), hn::Mul(square, rest)); };
    const Voices opposite = less(135'135, less(17'325, less(378, hn::Set(tag, 1))));
    const Voices adjacent = less(135'135, less(62'370, less(3150, hn::Set(tag, 28))));
    const Voices warp = hn::Div(hn::Mul(hn::Mul(number(0), number(5)), opposite), adjacent);
    const Voices loss = hn::Mul(warp, hn::Add(warp, number(1)));
    const Voices scale = hn::Div(hn::Set(tag, 2), hn::Add(hn::Set(tag, 1), loss));
    decay = hn::Mul(loss, scale);
    once = hn::Mul(warp, scale);
    twice = hn::Mul(warp, once);
    of_input = number(2);
    of_band = hn::Mul(number(3), hn::Set(tag, 0.5F));
    of_low = hn::Mul(number(4), hn::Set(tag, 0.5F));
  }

  HWY_INLINE Voices next(Voices input) {
    const Voices gap = hn::Sub(input, low);
    const Voices next_band = hn::Add(hn::Sub(band, hn::Mul(decay, band)), hn::Mul(once, gap));
    const Voices next_low = hn::Add(hn::Add(low, hn::Mul(once, band)), hn::Mul(twice, gap));
    const Voices output =
        hn::Add(hn::Add(hn::Mul(of_input, input), hn::Mul(of_band, hn::Add(band, next_band))),
                hn::Mul(of_low, hn::Add(low, next_low)));
    band = next_band;
    low = next_low;
    return output;
  }

  /// A dying state would otherwise turn into denormals, which are slow.
  HWY_INLINE void forget_if_faint() {
    const auto is_faint = hn::Lt(hn::Add(hn::Abs(band), hn::Abs(low)), hn::Set(Tag{}, 1e-15F));
    band = hn::IfThenZeroElse(is_faint, band);
    low = hn::IfThenZeroElse(is_faint, low);
  }

  Voices band, low, decay, once, twice, of_input, of_band, of_low;
};

#if HWY_TARGET == HWY_SCALAR

template <class Tag>
HWY_INLINE void filter_four_frames(StageLanes<Tag>& stage, float* rows) {
  for (int frame = 0; frame < 4; ++frame)
    hn::StoreU(stage.next(hn::LoadU(Tag{}, rows + frame)), Tag{}, rows + frame);
}

#else

/// Four frames of every fourth voice.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_rows(Tag tag, const float* rows) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    return hn::Load(tag, rows);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_rows(half, rows + hn::MaxLanes(half) * VoiceBank::row_frames),
                       load_rows(half, rows));
  }
}

template <class Tag>
HWY_INLINE void store_rows(hn::Vec<Tag> frames, Tag tag, float* rows) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    hn::Store(frames, tag, rows);
  } else {
    const hn::Half<Tag> half;
    store_rows(hn::LowerHalf(half, frames), half, rows);
    store_rows(hn::UpperHalf(half, frames), half, rows + hn::MaxLanes(half) * VoiceBank::row_frames);
  }
}

template <class Tag, class Four = hn::Vec<Tag>>
HWY_INLINE void transpose(Tag tag, Four& a, Four& b, Four& c, Four& d) {
  const Four early_even = hn::InterleaveLower(tag, a, c);
  const Four early_odd = hn::InterleaveLower(tag, b, d);
  const Four late_even = hn::InterleaveUpper(tag, a, c);
  const Four late_odd = hn::InterleaveUpper(tag, b, d);
  a = hn::InterleaveLower(tag, early_even, early_odd);
  b = hn::InterleaveUpper(tag, early_even, early_odd);
  c = hn::InterleaveLower(tag, late_even, late_odd);
  d = hn::InterleaveUpper(tag, late_even, late_odd);
}

template <class Tag>
HWY_INLINE void filter_four_frames(StageLanes<Tag>& stage, float* rows) {
  constexpr std::ptrdiff_t apart = VoiceBank::row_frames;
  const Tag tag;
  auto a = load_rows(tag, rows);
  auto b = load_rows(tag, rows + apart);
  auto c = load_rows(tag, rows + 2 * apart);
  auto d = load_rows(tag, rows + 3 * apart);
  transpose(tag, a, b, c, d);
  a = stage.next(a);
  b = stage.next(b);
  c = stage.next(c);
  d = stage.next(d);
  transpose(tag, a, b, c, d);
  store_rows(a, tag, rows);
  store_rows(b, tag, rows + apart);
  store_rows(c, tag, rows + 2 * apart);
  store_rows(d, tag, rows + 3 * apart);
}

#endif

template <class Tag>
HWY_INLINE void filter_with(Tag tag, std::span<const VoiceBank::Tunings> periods, int used, float* states,
                            float* rows) {
  for (int lane = 0; lane < used; lane += static_cast<int>(hn::Lanes(tag))) {
    StageLanes<Tag> stage{hn::Load(tag, states + lane), hn::Load(tag, states + VoiceBank::lanes + lane)};
    float* at = rows + std::ptrdiff_t{lane} * VoiceBank::row_frames;
    for (const VoiceBank::Tunings& tunings : periods) {
      stage.tune(tunings, lane);
      for (const float* const end = at + period_frames; at < end; at += 4) filter_four_frames(stage, at);
      stage.forget_if_faint();
    }
    hn::Store(stage.band, tag, states + lane);
    hn::Store(stage.low, tag, states + VoiceBank::lanes + lane);
  }
}

void filter_on_target(std::span<const VoiceBank::Tunings> periods, int used, float* states, float* rows) {
  if (used <= 4) return filter_with(hn::CappedTag<float, 4>{}, periods, used, states, rows);
  if (used <= 8) return filter_with(hn::CappedTag<float, 8>{}, periods, used, states, rows);
  filter_with(hn::CappedTag<float, VoiceBank::lanes>{}, periods, used, states, rows);
}

// The reverb hears only the middle, so one side carries both.
void place_on_target(const float* row, const VoiceBank::Lane& lane, const Outlets& outlets) {
  const hn::CappedTag<float, 16> tag;
  const Stereo layer = outlets.layer;
  const auto add_to = [&](float* bus, auto value)
                          HWY_ATTR { hn::StoreU(hn::Add(hn::LoadU(tag, bus), value), tag, bus); };
  for (int period = lane.periods.first; period < lane.periods.end; ++period) {
    const auto left = hn::Set(tag, lane.left[period]);
    const auto right = hn::Set(tag, lane.right[period]);
    const auto left_slope = hn::Set(tag, (lane.left[period + 1] - lane.left[period]) / period_frames);
    const auto right_slope = hn::Set(tag, (lane.right[period + 1] - lane.right[period]) / period_frames);
    const auto send = hn::Set(tag, lane.reverb[period]);
    float* const reverb = outlets.reverb && lane.reverb[period] != 0 ? outlets.reverb->left : nullptr;
    HWY_UNROLL(4)
    for (int frame = 0; frame < period_frames; frame += static_cast<int>(hn::Lanes(tag))) {
      const int at = period * period_frames + frame;
      const auto along = hn::Load(tag, multiples_of<1>.data() + frame);
      const auto value = hn::Load(tag, row + at);
      const auto on_left = hn::Mul(value, hn::Add(left, hn::Mul(along, left_slope)));
      const auto on_right = hn::Mul(value, hn::Add(right, hn::Mul(along, right_slope)));
      add_to(layer.left + at, on_left);
      add_to(layer.right + at, on_right);
      if (reverb != nullptr) add_to(reverb + at, hn::Mul(hn::Add(on_left, on_right), send));
    }
  }
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(filter_on_target);
HWY_EXPORT(place_on_target);

// Where a lane has no part, a stage that passes all leaves its samples and its state as they are.
void VoiceBank::filter(int stage, int periods) {
  alignas(64) std::array<float, std::size_t{2} * lanes> states{};
  const int in_vectors = used_ <= 4 ? 4 : (used_ <= 8 ? 8 : lanes);
  for (int index = 0; index < in_vectors; ++index) {
    const Lane& lane = lanes_[index];
    const bool has_stage = index < used_ && stage < lane.stages;
    const Periods sounding = has_stage ? lane.periods : Periods{};
    for (int period = 0; period < sounding.first; ++period) tune(index, stage, period, {});
    for (int period = sounding.end; period < periods; ++period) tune(index, stage, period, {});
    if (!has_stage) continue;
    states[index] = lane.states[stage]->band;
    states[lanes + index] = lane.states[stage]->low;
  }
  HWY_DYNAMIC_DISPATCH(filter_on_target)
  (std::span(tunings_[stage]).first(periods), used_, states.data(), samples_.data());
  for (int index = 0; index < used_; ++index) {
    if (stage < lanes_[index].stages) *lanes_[index].states[stage] = {states[index], states[lanes + index]};
  }
}

void VoiceBank::mix(int periods, const Outlets& outlets) {
  int stages = 0;
  for (const Lane& lane : std::span(lanes_).first(used_)) stages = std::max(stages, lane.stages);
  for (int stage = 0; stage < stages; ++stage) filter(stage, periods);
  for (int index = 0; index < used_; ++index)
    HWY_DYNAMIC_DISPATCH(place_on_target)(row(index), lanes_[index], outlets);
  used_ = 0;
}

}  // namespace crosstown::dsp
#endif

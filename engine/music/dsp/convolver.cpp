#include "dsp/convolver.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

namespace {

// Products of anything fainter would be denormals, which are slow.
constexpr float faintest_input = 1e-10F;
constexpr float faintest_bin = 1e-16F;

std::vector<float> spectrum_of_block(const Fft& fft, std::span<const float> block) {
  std::vector<float> spectrum(2 * static_cast<std::size_t>(fft.frames()));
  std::vector<float> spare(spectrum.size());
  std::ranges::copy(block, spectrum.begin());
  fft.forward(spectrum.data(), spare.data());
  for (float& bin : spectrum) {
    bin /= static_cast<float>(fft.frames());
    if (std::abs(bin) < faintest_bin) bin = 0;
  }
  return spectrum;
}

}  // namespace

Partitions::Partitions(std::span<const float> response) {
  constexpr std::array<std::size_t, 3> block_frames{period_frames, 512, 4096};
  std::size_t at = 0;
  for (std::size_t index = 0; at < response.size(); ++index) {
    const std::size_t frames = block_frames[index];
    const std::size_t end = index + 1 < block_frames.size()
                                ? std::min(response.size(), block_frames[index + 1])
                                : response.size();
    Stage& stage = stages.emplace_back(Stage{Fft(static_cast<int>(frames))});
    for (; at < end; at += frames)
      stage.spectra.push_back(spectrum_of_block(stage.fft, response.subspan(at, std::min(frames, end - at))));
  }
}

Convolver::Stage::Stage(const Partitions::Stage& response)
    : response_(response),
      periods_(frames_ / period_frames),
      inputs_(response.spectra),
      has_sound_(inputs_.size()),
      sum_(inputs_.front().size()),
      spare_(sum_),
      output_(sum_) {}

// The shortest blocks are whole at once. Longer ones are heard a block later, as their response begins.
void Convolver::Stage::process(std::int64_t now, const float* input, float* onto) {
  const std::int64_t block = now / periods_;
  const auto period = static_cast<int>(now % periods_);
  const std::size_t slot = block % blocks_;
  const std::ptrdiff_t start = std::ptrdiff_t{period} * period_frames;
  if (period == 0) has_sound_[slot] = false;
  if (input != nullptr) {
    if (!has_sound_[slot]) std::ranges::fill(inputs_[slot], 0.0F);
    has_sound_[slot] = true;
    std::copy_n(input, period_frames, inputs_[slot].begin() + start);
  }
  for (int age = 1 + period; age < blocks_; age += periods_) add_product_of(block, age);
  if (periods_ == 1) finish_block(block);
  add(&output_[start], onto, period_frames, 1);
  if (periods_ > 1 && period + 1 == periods_) finish_block(block);
}

void Convolver::Stage::add_product_of(std::int64_t block, int age) {
  const std::size_t slot = (block + blocks_ - age) % blocks_;
  if (!has_sound_[slot]) return;
  add_product(inputs_[slot].data(), response_.spectra[age].data(), sum_.data(), frames_);
  has_sum_ = true;
}

void Convolver::Stage::finish_block(std::int64_t block) {
  if (has_sound_[block % blocks_]) response_.fft.forward(inputs_[block % blocks_].data(), spare_.data());
  add_product_of(block, 0);
  if (has_sum_) response_.fft.backward(sum_.data(), spare_.data());
  add(&output_[frames_], sum_.data(), frames_, 1);
  output_.swap(sum_);
  std::ranges::fill(sum_, 0.0F);
  has_sum_ = false;
}

void Convolver::Stage::forget() {
  std::fill(has_sound_.begin(), has_sound_.end(), false);
  std::ranges::fill(sum_, 0.0F);
  std::ranges::fill(output_, 0.0F);
  has_sum_ = false;
}

Convolver::Convolver(const Partitions& response) : stages_(response.stages.begin(), response.stages.end()) {}

void Convolver::process(const float* input, float* output) {
  const bool has_sound = peak_of(input, period_frames) >= faintest_input;
  if (has_sound) quiet_from_ = now_ + stages_.back().memory();
  std::fill_n(output, period_frames, 0.0F);
  for (Stage& stage : stages_) {
    if (is_ringing()) stage.process(now_, has_sound ? input : nullptr, output);
  }
  ++now_;
}

void Convolver::skip(int periods) {
  for (Stage& stage : stages_) {
    if (is_ringing()) stage.forget();
  }
  quiet_from_ = now_ += periods;
}

void Convolver::reset() {
  skip(0);
  quiet_from_ = now_ = 0;
}

}  // namespace crosstown::dsp

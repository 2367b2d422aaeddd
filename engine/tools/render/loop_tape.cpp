#include "render/loop_tape.hpp"

#include <algorithm>

#include "core/platform/file_system.hpp"
#include "synth/synth.hpp"

namespace crosstown::tools {

namespace {

[[noreturn]] void fail_to_keep_loop() { fail_to("keep the loop in the temporary folder"); }

}  // namespace

LoopTape::LoopTape(Frames length) : file_(platform::open_temporary(), std::fclose), length_(length) {
  if (!file_) fail_to_keep_loop();
}

void LoopTape::record(std::span<const float> interleaved) {
  while (!interleaved.empty()) {
    const Frames at = recorded_ % length_;
    const std::span<float> sum = read(at, {std::ssize(interleaved) / synth::channels});
    std::ranges::transform(sum, interleaved, sum.begin(), std::plus{});
    seek(at);
    if (std::fwrite(sum.data(), sizeof(float), sum.size(), file_.get()) != sum.size()) fail_to_keep_loop();
    recorded_ += Frames{std::ssize(sum) / synth::channels};
    interleaved = interleaved.subspan(sum.size());
  }
}

std::span<float> LoopTape::read(Frames from, Frames most) {
  samples_.assign(std::min(most, length_ - from).count * synth::channels, 0);
  if (from >= recorded_) return samples_;
  seek(from);
  if (std::fread(samples_.data(), sizeof(float), samples_.size(), file_.get()) != samples_.size())
    fail_to_keep_loop();
  return samples_;
}

void LoopTape::seek(Frames frame) {
  constexpr std::int64_t frame_bytes = synth::channels * sizeof(float);
  if (fseeko(file_.get(), frame.count * frame_bytes, SEEK_SET) != 0) fail_to_keep_loop();
}

}  // namespace crosstown::tools

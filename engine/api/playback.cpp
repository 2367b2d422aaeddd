#include "api/playback.hpp"

#include <algorithm>

namespace crosstown::api {

void Playback::render(std::span<float> block, bool is_paced) {
  // Short enough that the synth has room for all its orders.
  constexpr Frames most{1024};
  const Frames start = position_;
  const Frames length{std::ssize(block) / synth::channels};
  const Frames end = start + length;
  if (is_paced) queues_.wanted = end + std::max(lookahead_, length);
  if (queues_.composed.load() < end) ++late_blocks_;
  for (Frames done; done < length; done += most) {
    render_piece(start + done, block.subspan(done.count * synth::channels,
                                             std::min(most, length - done).count * synth::channels));
  }
  for (const Moment* next = queues_.moments.peek(); next != nullptr && next->frame < end.count;
       next = queues_.moments.peek()) {
    listeners_.tell(*next, start);
    queues_.moments.pop();
  }
  voices_ = synth_.voices();
  dropped_voices_ = synth_.dropped_voices();
  position_ = end;
}

void Playback::render_piece(Frames start, std::span<float> piece) {
  if (start >= queues_.length.load()) return std::fill(piece.begin(), piece.end(), 0.0F);
  const Frames horizon = synth::Synth::horizon(start + Frames{std::ssize(piece) / synth::channels});
  for (const synth::Order* next = queues_.orders.peek();
       next != nullptr && next->at < horizon && synth_.offer(*next); next = queues_.orders.peek()) {
    queues_.orders.pop();
  }
  synth_.render(piece);
}

}  // namespace crosstown::api

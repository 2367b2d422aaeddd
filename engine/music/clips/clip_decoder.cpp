#include "clips/clip_decoder.hpp"

#include <algorithm>

namespace crosstown::clips {

namespace {

/// A format that does not seek exactly is begun afresh at each multiple of this, however it is reached.
constexpr Frames restart_every{1 << 17};

}  // namespace

void ClipDecoder::close() {
  cursors_.clear();
  converter_.reset();
}

void ClipDecoder::decode(Frames from, Frames length, dsp::Stereo target) {
  const Frames end_of_file = std::max(Frames{1}, audio_.file->at_rate(audio_.file->length, rate_));
  const Frames within = std::clamp(end_of_file - from, Frames{}, length);
  if (within > Frames{}) decode_within_file(from, within, target);
  std::array<float, 2> last{};
  if (audio_.seam && within > Frames{})
    last = {target.left[within.count - 1], target.right[within.count - 1]};
  else if (audio_.seam) decode_within_file(end_of_file - Frames{1}, Frames{1}, {last.data(), &last[1]});
  for (Frames at = within; at < length; at += Frames{1}) {
    const auto left_over =
        static_cast<float>(1 - dsp::eased(from + at, end_of_file + rate_.frames(instruments::clip_leeway),
                                          rate_.frames(score::clip_edge)));
    target.left[at.count] = last[0] * left_over;
    target.right[at.count] = last[1] * left_over;
  }
}

void ClipDecoder::decode_within_file(Frames from, Frames length, dsp::Stereo target) {
  Channels input;
  if (audio_.file->rate.hertz == rate_.hertz) {
    read(from, from + length, input);
    std::ranges::copy(input[0], target.left);
    std::ranges::copy(input[1], target.right);
    return;
  }
  if (!converter_) converter_.emplace(audio_.file->rate, rate_);
  read_around(converter_->first_input(from), converter_->end_of_input(from + length), input);
  const auto frames = static_cast<std::size_t>(length.count);
  converter_->convert(input[0].data(), from, {target.left, frames});
  converter_->convert(input[1].data(), from, {target.right, frames});
}

void ClipDecoder::read_around(Frames from, Frames to, Channels& target) {
  const Frames length = audio_.file->length;
  const dsp::Loop loop = audio_.seam.value_or(dsp::Loop{});
  const auto add = [&](Frames first, Frames count, bool is_heard) {
    if (count <= Frames{}) return;
    if (is_heard && first >= Frames{} && first + count <= length) return read(first, first + count, target);
    for (std::vector<float>& channel : target) channel.resize(channel.size() + count.count);
  };
  const Frames loop_end = std::min(loop.end, length);
  add(loop_end + from, Frames{} - from, audio_.seam && loop.start == Frames{});
  const Frames first = std::clamp(from, Frames{}, length);
  add(first, std::min(to, length) - first, true);
  const Frames past = std::max(from, length);
  add(loop.start + past - loop_end, to - past, audio_.seam.has_value());
}

void ClipDecoder::read(Frames from, Frames to, Channels& target) {
  constexpr std::int64_t most_held = 2048;
  Cursor& cursor = cursor_for(from);
  try {
    read_on(cursor, to);
  } catch (const Error&) {
    cursors_.pop_front();
    throw;
  }
  const std::int64_t skipped = (from - cursor.first_held()).count;
  for (std::size_t side = 0; side < target.size(); ++side) {
    std::vector<float>& held = cursor.held[side];
    target[side].insert(target[side].end(), held.begin() + skipped,
                        held.begin() + skipped + (to - from).count);
    held = std::vector(held.end() - std::min<std::int64_t>(most_held, std::ssize(held)), held.end());
  }
}

ClipDecoder::Cursor& ClipDecoder::cursor_for(Frames from) {
  constexpr std::size_t most_cursors = 2;
  constexpr Frames nearer_than_a_seek{1 << 14};
  const auto near = std::ranges::find_if(cursors_, [&](const Cursor& cursor) {
    return from >= cursor.first_held() && from <= cursor.reader->position() + nearer_than_a_seek;
  });
  if (near != cursors_.end()) {
    cursors_.splice(cursors_.begin(), cursors_, near);
    return cursors_.front();
  }
  std::unique_ptr<instruments::AudioReader> reader;
  if (cursors_.size() == most_cursors) {
    reader = std::move(cursors_.back().reader);
    cursors_.pop_back();
  } else {
    reader = std::make_unique<instruments::AudioReader>(audio_.file->assets, audio_.file->path);
  }
  reader->seek(reader->seeks_exactly() ? from : from - from % restart_every);
  return cursors_.emplace_front(Cursor{std::move(reader)});
}

void ClipDecoder::read_on(Cursor& cursor, Frames to) const {
  constexpr Frames most_at_once{1 << 13};
  instruments::AudioReader& reader = *cursor.reader;
  const auto refuse = [&](std::string_view cause) {
    fail("cannot play {}: {} at frame {}", in_quotes(audio_.file->path.string()), cause,
         reader.position().count);
  };
  if (reader.channels() > 2 || reader.rate().hertz != audio_.file->rate.hertz) refuse("it has changed");
  const auto last_channel = static_cast<std::size_t>(reader.channels() - 1);
  while (reader.position() < to) {
    const Frames at = reader.position();
    const Frames count = std::min({to - at, most_at_once, restart_every - at % restart_every});
    const std::vector<double> samples = reader.read(count);
    if (reader.position() < at + count) refuse("it is cut off");
    for (std::size_t side = 0; side < cursor.held.size(); ++side) {
      std::vector<float>& held = cursor.held[side];
      held.resize(held.size() + count.count);
      float* next = &held[held.size() - count.count];
      for (std::size_t index = side * last_channel; index < samples.size(); index += last_channel + 1) {
        if (std::abs(samples[index]) > instruments::loudest_sample)
          refuse("it is over 100 dB past full scale");
        *next++ = static_cast<float>(samples[index]);
      }
    }
    const bool restarts = !reader.seeks_exactly() && reader.position() % restart_every == Frames{};
    if (restarts && reader.position() < audio_.file->length) reader.seek(reader.position());
  }
}

}  // namespace crosstown::clips

#include "instruments/audio_reader.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <span>
#include <sstream>
#include <utility>

#include "instruments/decoders/decoder.hpp"

namespace crosstown::instruments {
namespace {

// MP3 has no mark of its own, and the samples of a rare format can look like it. So junk may come before it
// only where a tag has.
std::unique_ptr<Decoder> open_any_format(FileWindow whole) {
  constexpr std::int64_t most_junk = 1 << 16;
  const std::int64_t start = past_id3_tags(whole, 0);
  const FileWindow file = whole.part(start, whole.size());
  for (const auto open : {open_wave, open_flac, open_ogg}) {
    if (auto decoder = open(file)) return decoder;
  }
  if (auto decoder = open_mpeg(file, start > 0 ? most_junk : 0)) return decoder;
  refuse_as_not_audio();
}

}  // namespace

AudioReader::AudioReader(const Assets& assets, const std::filesystem::path& path, Warn warn)
    : AudioReader(path.string(), assets.open(path), std::move(warn)) {}

AudioReader::AudioReader(const std::string& name, const std::string& bytes)
    : AudioReader(name, std::make_unique<std::istringstream>(bytes), ignore_warning) {}

AudioReader::AudioReader(const std::string& name, std::unique_ptr<std::istream> file, Warn warn)
    : name_(in_quotes(name)), warn_(std::move(warn)), file_(std::move(file)) {
  at_place({"cannot read " + name_}, [&] {
    if (file_->peek() == EOF) fail("{}", file_->bad() ? system_reason() : "the file is empty");
    decoder_ = open_any_format(FileWindow(*file_));
  });
}

AudioReader::~AudioReader() = default;

int AudioReader::channels() const { return decoder_->format.channels; }
SampleRate AudioReader::rate() const { return decoder_->format.rate; }
double AudioReader::step() const { return decoder_->format.has_16_bits ? 0x1p-15 : 0x1p-23; }
bool AudioReader::seeks_exactly() const { return decoder_->format.seeks_exactly; }

Frames AudioReader::length() {
  const std::optional<Frames> length = at_place({"cannot read " + name_}, [&] { return decoder_->length(); });
  if (!length) fail("cannot read {}: it does not say how long it is, as a file from a pipe may not", name_);
  if (decoder_->is_cut_off(*length)) warn_of_cut(*length);
  return *length;
}

void AudioReader::seek(Frames frame) {
  position_ = at_place({"cannot read " + name_}, [&] { return decoder_->seek_before(frame); });
  has_ended_ = false;
  block_.clear();
  taken_ = 0;
  // In pieces, since a damaged file may have gone back a long way.
  constexpr Frames most_at_once{1 << 13};
  while (position_ < frame && !has_ended_) read(std::min(frame - position_, most_at_once));
}

void AudioReader::warn_of_cut(Frames at) const {
  warn_(fmt::format("{} is cut off, so only part of it was read: the first {:.3f} s", name_,
                    in_seconds(rate().time(at))));
}

void AudioReader::require_playable() const {
  if (channels() > 2) fail("it has {} channels; use mono or stereo", channels());
  if (rate().hertz < 1000 || rate().hertz > 384'000)
    fail("its rate of {} Hz is outside the limit of 1 to 384 kHz", rate().hertz);
}

void AudioReader::decode_block() {
  block_.clear();
  taken_ = 0;
  decoder_->decode(block_);
  has_ended_ = block_.empty();
}

std::vector<double> AudioReader::read(Frames most) {
  const auto wanted = static_cast<std::size_t>(most.count * channels());
  std::vector<double> samples;
  // A caller may ask for far more than the file holds, and an allocator would keep that room.
  samples.reserve(std::min<std::size_t>(wanted, 1 << 16));
  const bool had_ended = has_ended_;
  at_place({"cannot read " + name_}, [&] {
    while (samples.size() < wanted && !has_ended_) {
      if (taken_ == block_.size()) decode_block();
      const auto part =
          std::span(block_).subspan(taken_, std::min(block_.size() - taken_, wanted - samples.size()));
      samples.insert(samples.end(), part.begin(), part.end());
      taken_ += part.size();
    }
    const auto bad = std::ranges::find_if(samples, [](double value) { return !std::isfinite(value); });
    if (bad != samples.end())
      fail("frame {} is NaN or infinite", position_.count + (bad - samples.begin()) / channels());
  });
  position_ += Frames{std::ssize(samples) / channels()};
  if (has_ended_ && !had_ended && decoder_->is_cut_off(position_)) warn_of_cut(position_);
  return samples;
}

bool is_whole_audio(const std::filesystem::path& path, Frames length) {
  try {
    bool is_cut_off = false;
    AudioReader reader(Assets(), path, [&](const std::string& /*warning*/) { is_cut_off = true; });
    if (length <= Frames{} || reader.length() != length) return false;
    reader.seek(length - Frames{1});
    return !reader.read({1}).empty() && !is_cut_off;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace crosstown::instruments

// FLAC, by libFLAC.
#include <FLAC/stream_decoder.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "instruments/decoders/decoder.hpp"

namespace crosstown::instruments {
namespace {

class FlacDecoder final : public Decoder {
 public:
  explicit FlacDecoder(FileWindow file) : file_{std::move(file)} {
    if (!flac_) throw std::bad_alloc();
    FLAC__stream_decoder_init_stream(flac_.get(), read, seek, tell, size, is_at_end, take_frame, take_header,
                                     take_error, this);
    const bool is_read = FLAC__stream_decoder_process_until_end_of_metadata(flac_.get()) != 0;
    file_.throw_any_fault();
    if (!is_read || is_damaged_ || format.channels == 0 || format.rate.hertz == 0) refuse_as_not_audio();
  }

  // It stops at the stated length, since a tag may follow.
  void decode(std::vector<double>& block) override {
    while (decoded_.empty() && !has_ended() && (!length_ || position_ < *length_)) {
      const bool is_read = FLAC__stream_decoder_process_single(flac_.get()) != 0;
      file_.throw_any_fault();
      if ((is_damaged_ || !is_read) && !has_ended()) fail("it is damaged after frame {}", position_.count);
    }
    block.swap(decoded_);
    position_ += Frames{std::ssize(block) / format.channels};
  }

  std::optional<Frames> length() override { return length_; }

  Frames seek_before(Frames frame) override {
    if (length_ == frame) frame -= Frames{1};
    decoded_.clear();
    FLAC__stream_decoder_flush(flac_.get());
    const bool is_found = FLAC__stream_decoder_seek_absolute(flac_.get(), frame.count) != 0;
    file_.throw_any_fault();
    if (!is_found) refuse_seek(frame);
    is_damaged_ = false;
    return position_ = frame;
  }

  bool is_cut_off(Frames decoded) const override { return length_ && decoded < *length_; }

 private:
  using Flac = const FLAC__StreamDecoder*;

  static FlacDecoder& at(void* decoder) { return *static_cast<FlacDecoder*>(decoder); }

  static FLAC__StreamDecoderReadStatus read(Flac /*flac*/, FLAC__byte* bytes, std::size_t* count,
                                            void* self) {
    *count = at(self).file_.read(bytes, *count);
    return *count > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                      : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
  }

  static FLAC__StreamDecoderSeekStatus seek(Flac /*flac*/, FLAC__uint64 position, void* self) {
    at(self).file_.position = static_cast<std::int64_t>(position);
    return FLAC__STREAM_DECODER_SEEK_STATUS_OK;
  }

  static FLAC__StreamDecoderTellStatus tell(Flac /*flac*/, FLAC__uint64* position, void* self) {
    *position = at(self).file_.position;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
  }

  static FLAC__StreamDecoderLengthStatus size(Flac /*flac*/, FLAC__uint64* bytes, void* self) {
    *bytes = at(self).file_.window.size();
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
  }

  static FLAC__bool is_at_end(Flac /*flac*/, void* self) {
    return at(self).file_.position >= at(self).file_.window.size();
  }

  static void take_header(Flac /*flac*/, const FLAC__StreamMetadata* block, void* self) {
    const FLAC__StreamMetadata_StreamInfo& info = block->data.stream_info;
    if (at(self).format.channels != 0) return;
    at(self).format = {.channels = static_cast<int>(info.channels),
                       .rate = {info.sample_rate},
                       .has_16_bits = info.bits_per_sample == 16};
    if (info.total_samples > 0) at(self).length_ = Frames{static_cast<std::int64_t>(info.total_samples)};
  }

  static FLAC__StreamDecoderWriteStatus take_frame(Flac /*flac*/, const FLAC__Frame* frame,
                                                   const FLAC__int32* const* channels, void* self) {
    const FLAC__FrameHeader& header = frame->header;
    if (std::cmp_not_equal(header.channels, at(self).format.channels))
      return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    const double step = std::ldexp(2.0, -static_cast<int>(header.bits_per_sample));
    std::vector<double>& samples = at(self).decoded_;
    samples.resize(header.blocksize * header.channels);
    for (std::size_t channel = 0; channel < header.channels; ++channel) {
      for (std::size_t index = 0; index < header.blocksize; ++index)
        samples[index * header.channels + channel] = channels[channel][index] * step;
    }
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
  }

  static void take_error(Flac /*flac*/, FLAC__StreamDecoderErrorStatus /*status*/, void* self) {
    at(self).is_damaged_ = true;
  }

  bool has_ended() const {
    return FLAC__stream_decoder_get_state(flac_.get()) == FLAC__STREAM_DECODER_END_OF_STREAM;
  }

  FileCursor file_;
  std::optional<Frames> length_;
  Frames position_;
  std::vector<double> decoded_;
  bool is_damaged_ = false;
  std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> flac_{FLAC__stream_decoder_new(),
                                                                             FLAC__stream_decoder_delete};
};

}  // namespace

std::unique_ptr<Decoder> open_flac(FileWindow file) {
  return file.has_at(0, "fLaC") ? std::make_unique<FlacDecoder>(std::move(file)) : nullptr;
}

}  // namespace crosstown::instruments

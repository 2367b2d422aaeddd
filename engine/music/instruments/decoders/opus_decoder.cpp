// One stream of Opus, by libopus, as RFC 7845 lays it out in Ogg. libopusfile would decode only at 48 kHz,
// where a file's loop points count frames at its own rate.
#include <opus_multistream.h>

#include <algorithm>

#include "core/bytes.hpp"
#include "instruments/decoders/decoder.hpp"
#include "instruments/decoders/ogg_pages.hpp"

namespace crosstown::instruments {
namespace {

/// Each page says how many frames have passed at this rate, which Ogg calls granules.
constexpr int granule_hertz = 48'000;

struct OpusHeader {
  int channels = 0;
  std::int64_t skipped_granules = 0;
  /// The lowest that Opus has which is not under that of the sound that was encoded.
  int hertz = granule_hertz;
  int gain = 0;
  int streams = 1;
  int stereo_streams = 0;
  std::vector<unsigned char> mapping{0, 1};
};

OpusHeader opus_header(const std::string& packet) {
  ByteReader bytes(packet);
  bytes.take(9);
  OpusHeader header{.channels = bytes.byte(), .skipped_granules = bytes.little_endian(2)};
  const std::int64_t original_hertz = bytes.little_endian(4);
  for (const int hertz : {24'000, 16'000, 12'000, 8000}) {
    if (original_hertz > 0 && original_hertz <= hertz) header.hertz = hertz;
  }
  header.gain = static_cast<std::int16_t>(bytes.little_endian(2));
  header.stereo_streams = header.channels - 1;
  if (bytes.byte() != 0) {
    header.streams = bytes.byte();
    header.stereo_streams = bytes.byte();
    const std::string_view mapping = bytes.take(header.channels);
    header.mapping.assign(mapping.begin(), mapping.end());
  }
  if (header.channels > std::ssize(header.mapping)) refuse_as_not_audio();
  return header;
}

std::int64_t granules_in(const ogg_packet& packet) {
  return std::max(0,
                  opus_packet_get_nb_samples(packet.packet, static_cast<int>(packet.bytes), granule_hertz));
}

/// The packets of the first stream of a link.
class OggPackets {
 public:
  explicit OggPackets(FileWindow link) : link_(std::move(link)), serial_(first_serial(link_)) {
    ogg_stream_init(&stream_, serial_);
  }
  OggPackets(const OggPackets&) = delete;
  OggPackets& operator=(const OggPackets&) = delete;
  ~OggPackets() { ogg_stream_clear(&stream_); }

  /// The next packet, which stays until it is dropped. Those on damaged pages are left out.
  std::optional<ogg_packet> peek() {
    ogg_packet packet{};
    for (int status = 0; (status = ogg_stream_packetpeek(&stream_, &packet)) != 1;) {
      if (status == 0 && !take_page()) return std::nullopt;
    }
    return packet;
  }
  void drop() { ogg_stream_packetout(&stream_, nullptr); }

  /// Goes to the first packet after the two headers.
  void rewind() {
    go_to(0);
    for (int header = 0; header < 2 && peek(); ++header) drop();
  }

  /// Goes to the end of the last page that ends at or before a granule, and returns where that is. Empty if
  /// no page of audio does.
  std::optional<std::int64_t> seek_before(std::int64_t granule) {
    const std::optional<Mark> mark = last_mark_before(granule);
    if (!mark) return std::nullopt;
    go_to(mark->byte);
    take_page();
    while (ogg_stream_packetout(&stream_, nullptr) != 0) continue;
    return mark->granule;
  }

  std::int64_t last_granule() const { return last_mark_before(longest_ogg_stream).value_or(Mark{}).granule; }

 private:
  /// Where a page starts in the file, and ends in time.
  struct Mark {
    std::int64_t byte = 0;
    std::int64_t granule = 0;
  };

  static int first_serial(const FileWindow& link) {
    OggPages pages(link, 0);
    const ogg_page* const page = pages.next();
    if (page == nullptr) refuse_as_not_audio();
    return ogg_page_serialno(page);
  }

  std::optional<Mark> next_mark(OggPages& pages) const {
    while (const ogg_page* page = pages.next()) {
      if (ogg_page_serialno(page) == serial_ && ogg_page_granulepos(page) > 0)
        return Mark{pages.start(), ogg_page_granulepos(page)};
    }
    return std::nullopt;
  }

  std::optional<Mark> last_mark_before(std::int64_t granule) const {
    std::int64_t low = 0;
    for (std::int64_t high = link_.size(); high - low > longest_ogg_page;) {
      const std::int64_t middle = (low + high) / 2;
      OggPages pages(link_, middle);
      const std::optional<Mark> mark = next_mark(pages);
      if (mark && mark->granule <= granule) low = mark->byte;
      else high = middle;
    }
    OggPages pages(link_, low);
    std::optional<Mark> last;
    for (auto mark = next_mark(pages); mark && mark->granule <= granule; mark = next_mark(pages)) last = mark;
    return last;
  }

  void go_to(std::int64_t byte) {
    ogg_stream_reset(&stream_);
    pages_.emplace(link_, byte);
  }

  // libogg refuses a page of another stream.
  bool take_page() {
    ogg_page* const page = pages_->next();
    if (page != nullptr) ogg_stream_pagein(&stream_, page);
    return page != nullptr;
  }

  FileWindow link_;
  int serial_;
  ogg_stream_state stream_{};
  std::optional<OggPages> pages_;
};

class OggOpusDecoder final : public Decoder {
 public:
  explicit OggOpusDecoder(FileWindow link)
      : header_(opus_header(read_ogg_header(link))), packets_(std::move(link)) {
    format = {.channels = header_.channels, .rate = {header_.hertz}, .seeks_exactly = false};
    first_granule_ = find_first_granule();
    const std::int64_t heard = packets_.last_granule() - first_granule_ - header_.skipped_granules;
    length_ = std::max(Frames{}, frames_of(heard));
    restart(0);
  }

  void decode(std::vector<double>& block) override {
    while (block.empty() && position_ < length_) {
      const std::optional<ogg_packet> packet = packets_.peek();
      if (!packet) return;
      const Frames frames = frames_of(granules_in(*packet));
      floats_.resize(frames.count * format.channels);
      const int status =
          opus_multistream_decode_float(opus_.get(), packet->packet, static_cast<int>(packet->bytes),
                                        floats_.data(), static_cast<int>(frames.count), 0);
      if (status < 0) fail("it is damaged: {}", opus_strerror(status));
      packets_.drop();
      const auto sample_of = [&](Frames frame) {
        return floats_.begin() + std::clamp(frame - position_, Frames{}, frames).count * format.channels;
      };
      block.assign(sample_of({}), sample_of(length_));
      position_ += frames;
    }
  }

  std::optional<Frames> length() override { return length_; }

  // The decoder needs a run-up to come close to the state that it would have had.
  Frames seek_before(Frames frame) override {
    constexpr std::int64_t run_up = granule_hertz / 2;
    restart(frame.count * (granule_hertz / header_.hertz) - run_up);
    return std::clamp(position_, Frames{}, frame);
  }

  bool is_cut_off(Frames /*decoded*/) const override { return false; }

 private:
  Frames frames_of(std::int64_t granules) const { return {granules / (granule_hertz / header_.hertz)}; }

  // A stream that was cut from a longer one does not start at 0. A very short one may end within its first
  // page.
  std::int64_t find_first_granule() {
    std::int64_t passed = 0;
    for (packets_.rewind(); const auto packet = packets_.peek(); packets_.drop()) {
      passed += granules_in(*packet);
      if (packet->granulepos >= 0)
        return std::clamp<std::int64_t>(packet->granulepos - passed, 0, longest_ogg_stream);
    }
    return 0;
  }

  /// Begins afresh at the packet that holds this granule, counted from the first.
  void restart(std::int64_t granule) {
    opus_.reset(opus_multistream_decoder_create(header_.hertz, header_.channels, header_.streams,
                                                header_.stereo_streams, header_.mapping.data(), nullptr));
    if (!opus_) refuse_as_not_audio();
    opus_multistream_decoder_ctl(opus_.get(), OPUS_SET_GAIN_REQUEST, header_.gain);
    const auto found = granule > 0 ? packets_.seek_before(first_granule_ + granule) : std::nullopt;
    if (!found) packets_.rewind();
    std::int64_t passed = found.value_or(first_granule_) - first_granule_;
    for (auto packet = packets_.peek(); packet && passed + granules_in(*packet) <= granule;
         packet = packets_.peek()) {
      passed += granules_in(*packet);
      packets_.drop();
    }
    position_ = frames_of(passed) - frames_of(header_.skipped_granules);
  }

  OpusHeader header_;
  OggPackets packets_;
  std::int64_t first_granule_ = 0;
  Frames length_;
  /// Of the next packet. It is negative within the encoder's delay.
  Frames position_;
  std::vector<float> floats_;
  std::unique_ptr<OpusMSDecoder, void (*)(OpusMSDecoder*)> opus_{nullptr, opus_multistream_decoder_destroy};
};

}  // namespace

std::unique_ptr<Decoder> open_opus(FileWindow link) {
  return std::make_unique<OggOpusDecoder>(std::move(link));
}

}  // namespace crosstown::instruments

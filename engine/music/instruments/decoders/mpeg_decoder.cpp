// An MP3 file is only a run of packets, among which there may be tags and junk. Its length, and the padding
// that a loop must leave out, are known only if the encoder has put them in the first packet.
#include <algorithm>
#include <limits>

#include "core/bytes.hpp"
#include "instruments/decoders/decoder.hpp"
#include "instruments/decoders/mpeg_packets.hpp"

namespace crosstown::instruments {
namespace {

struct MpegPacket {
  std::int64_t start = 0;
  MpegHeader header;

  std::int64_t end() const { return start + header.bytes; }
};

std::optional<MpegPacket> mpeg_packet_at(FileWindow& file, std::int64_t start) {
  const std::optional<MpegHeader> header = MpegHeader::of(file.bytes_at(start, 4));
  if (!header) return std::nullopt;
  return MpegPacket{start, *header};
}

// Any four bytes may look like a header by chance, so a packet counts only if more like it follow.
std::optional<MpegPacket> find_mpeg_run(FileWindow& file, std::int64_t from, std::int64_t to) {
  const auto follower = [&](const std::optional<MpegPacket>& packet) {
    const auto next = packet ? mpeg_packet_at(file, packet->end()) : std::nullopt;
    return next && next->header.is_like(packet->header) ? next : std::nullopt;
  };
  for (std::int64_t at = past_id3_tags(file, from); at < to; ++at) {
    const auto first = mpeg_packet_at(file, at);
    const auto second = follower(first);
    if (second && (second->end() >= file.size() || follower(second))) return first;
  }
  return std::nullopt;
}

/// What the Xing header and LAME's addition to it say.
struct EncoderHeader {
  std::int64_t packets = 0;
  std::int64_t bytes = 0;
  Frames delay;
  Frames padding;
};

std::optional<EncoderHeader> encoder_header(FileWindow& file, const MpegPacket& first) {
  constexpr std::size_t longest = 144;
  const std::int64_t start = first.start + first.header.side_info_end;
  std::string text(file.bytes_at(start, first.end() - start));
  if (!text.starts_with("Xing") && !text.starts_with("Info")) return std::nullopt;
  text.resize(longest);
  ByteReader bytes(text);
  bytes.take(4);
  const std::int64_t flags = bytes.big_endian(4);
  EncoderHeader header;
  if ((flags & 1) != 0) header.packets = bytes.big_endian(4);
  if ((flags & 2) != 0) header.bytes = bytes.big_endian(4);
  bytes.take(((flags & 4) != 0 ? 100 : 0) + ((flags & 8) != 0 ? 4 : 0));
  if (bytes.take(21).front() == '\0') return header;
  const std::int64_t both = bytes.big_endian(3);
  header.delay = {both >> 12};
  header.padding = {both & 0xFFF};
  return header;
}

class MpegDecoder final : public Decoder {
 public:
  MpegDecoder(FileWindow file, const MpegPacket& first) : file_(std::move(file)), first_(first.header) {
    constexpr Frames decoder_delay{529};
    format = {.channels = first_.channels, .rate = {first_.hertz}, .seeks_exactly = false};
    const std::optional<EncoderHeader> header = encoder_header(file_, first);
    index_ = {header ? first.end() : first.start};
    next_byte_ = index_.front();
    if (!header || header->packets == 0) return;
    start_ = header->delay + decoder_delay;
    padding_end_ = {header->packets * first_.frames.count};
    padding_start_ = std::min(padding_end_, std::max(start_, padding_end_ - header->padding + decoder_delay));
    has_all_bytes_ = header->bytes > 0 && header->bytes <= file_.size();
  }

  void decode(std::vector<double>& block) override {
    while (block.empty()) {
      const Frames from = passed();
      const std::optional<MpegPacket> packet = next_packet();
      if (!packet) return;
      const auto samples = decoder_.decode(file_.bytes_at(packet->start, packet->header.bytes));
      block.assign(samples.begin(), samples.end());
      block.resize(first_.frames.count * format.channels);
      const auto sample_of = [&](Frames frame) {
        return block.begin() + std::clamp(frame - from, Frames{}, first_.frames).count * format.channels;
      };
      block.erase(sample_of(padding_start_), sample_of(padding_end_));
      block.erase(block.begin(), std::min(block.end(), sample_of(std::min(start_, padding_start_))));
    }
  }

  std::optional<Frames> length() override {
    if (has_all_bytes_) return heard_before(padding_end_);
    go_to(std::numeric_limits<std::int64_t>::max());
    const Frames length = heard_before(passed());
    go_to(0);
    return length;
  }

  // At the lowest rates of bits, a packet may draw on the bytes of a dozen before it, or of far more if it is
  // short.
  Frames seek_before(Frames frame) override {
    const std::int64_t run_up = first_.hertz >= 32'000 ? 12 : 96;
    const std::int64_t packet = std::max<std::int64_t>(0, frame.count / first_.frames.count - run_up);
    go_to(packet);
    if (next_packet_ < packet) refuse_seek(frame);
    return heard_before(passed());
  }

  bool is_cut_off(Frames decoded) const override { return decoded < heard_before(padding_end_); }

 private:
  static constexpr std::int64_t index_step = 64;

  Frames passed() const { return {next_packet_ * first_.frames.count}; }

  Frames heard_before(Frames decoded) const {
    const Frames padding = std::clamp(decoded, padding_start_, padding_end_) - padding_start_;
    return std::max(Frames{}, decoded - padding - start_);
  }

  std::optional<MpegPacket> next_packet() {
    std::optional<MpegPacket> packet = mpeg_packet_at(file_, next_byte_);
    if (!packet || !packet->header.is_like(first_)) packet = find_mpeg_run(file_, next_byte_, file_.size());
    if (!packet || packet->end() > file_.size()) return std::nullopt;
    if (!packet->header.is_like(first_)) fail("its rate or channels change part of the way");
    next_byte_ = packet->end();
    if (++next_packet_ == std::ssize(index_) * index_step) index_.push_back(next_byte_);
    return packet;
  }

  /// It stops at the end, if that comes first.
  void go_to(std::int64_t packet) {
    const std::int64_t entry = std::min<std::int64_t>(packet / index_step, std::ssize(index_) - 1);
    next_packet_ = entry * index_step;
    next_byte_ = index_[entry];
    while (next_packet_ < packet && next_packet()) continue;
    decoder_.reset();
  }

  FileWindow file_;
  MpegHeader first_;
  MpegPacketDecoder decoder_;
  /// Where every so many packets start, as far as the file has been read.
  std::vector<std::int64_t> index_;
  std::int64_t next_packet_ = 0;
  std::int64_t next_byte_ = 0;
  // These count all that is decoded. More may follow the padding, if two files were joined.
  Frames start_;
  Frames padding_start_;
  Frames padding_end_;
  bool has_all_bytes_ = false;
};

}  // namespace

std::int64_t past_id3_tags(FileWindow& file, std::int64_t start) {
  constexpr int header_bytes = 10;
  constexpr int has_footer = 0x10;
  while (start + header_bytes <= file.size() && file.has_at(start, "ID3")) {
    ByteReader header(file.bytes_at(start, header_bytes));
    header.take(5);
    start += (header.byte() & has_footer) != 0 ? 2 * header_bytes : header_bytes;
    for (int shift = 21; shift >= 0; shift -= 7) start += (header.byte() & 0x7F) << shift;
  }
  return start;
}

std::unique_ptr<Decoder> open_mpeg(FileWindow file, std::int64_t most_junk) {
  const std::optional<MpegPacket> first = find_mpeg_run(file, 0, most_junk + 1);
  return first ? std::make_unique<MpegDecoder>(std::move(file), *first) : nullptr;
}

}  // namespace crosstown::instruments

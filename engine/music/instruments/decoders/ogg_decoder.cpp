// Plays the chained streams of an Ogg file one after another, with a decoder for each in turn.
#include <algorithm>

#include "instruments/decoders/decoder.hpp"
#include "instruments/decoders/ogg_pages.hpp"

namespace crosstown::instruments {
namespace {

std::unique_ptr<Decoder> open_ogg_link(const FileWindow& link) {
  const std::string header = read_ogg_header(link);
  if (header.starts_with("\1vorbis")) return open_vorbis(link);
  if (header.starts_with("OpusHead")) return open_opus(link);
  if (header.starts_with("\177FLAC")) refuse_encoding("FLAC inside Ogg");
  refuse_as_not_audio();
}

class OggDecoder final : public Decoder {
 public:
  explicit OggDecoder(const FileWindow& file) : chain_(read_ogg_chain(file)) {
    if (chain_.links.empty()) refuse_as_not_audio();
    link_ = open_ogg_link(chain_.links.front());
    format = link_->format;
    link_starts_.push_back(*link_->length());
  }

  void decode(std::vector<double>& block) override {
    for (link_->decode(block); block.empty() && opened_ + 1 < chain_.links.size(); link_->decode(block))
      open(opened_ + 1);
  }

  std::optional<Frames> length() override {
    while (link_starts_.size() <= chain_.links.size())
      link_starts_.push_back(link_starts_.back() +
                             *open_ogg_link(chain_.links[link_starts_.size() - 1])->length());
    return link_starts_.back();
  }

  Frames seek_before(Frames frame) override {
    if (frame > length()) refuse_seek(frame);
    const auto start = std::upper_bound(link_starts_.begin(), link_starts_.end() - 1, frame) - 1;
    if (const auto link = static_cast<std::size_t>(start - link_starts_.begin()); link != opened_) open(link);
    return *start + link_->seek_before(frame - *start);
  }

  bool is_cut_off(Frames decoded) const override {
    return chain_.is_cut_off || decoded < link_starts_.back();
  }

 private:
  void open(std::size_t link) {
    auto next = open_ogg_link(chain_.links[link]);
    if (next->format.channels != format.channels || next->format.rate.hertz != format.rate.hertz)
      fail("its chained streams differ in rate or channels");
    link_ = std::move(next);
    opened_ = link;
  }

  OggChain chain_;
  std::unique_ptr<Decoder> link_;
  std::size_t opened_ = 0;
  /// As far as they are known, and then the end of the last.
  std::vector<Frames> link_starts_{Frames{}};
};

}  // namespace

std::unique_ptr<Decoder> open_ogg(FileWindow file) {
  return file.has_at(0, "OggS") ? std::make_unique<OggDecoder>(file) : nullptr;
}

}  // namespace crosstown::instruments

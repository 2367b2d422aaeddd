// One stream of Vorbis, by libvorbisfile.
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cerrno>

#include "instruments/decoders/decoder.hpp"
#include "instruments/decoders/ogg_pages.hpp"

namespace crosstown::instruments {
namespace {

constexpr ov_callbacks cursor_callbacks{
    .read_func =
        [](void* bytes, std::size_t size, std::size_t count, void* cursor) {
          const std::size_t found = static_cast<FileCursor*>(cursor)->read(bytes, size * count);
          errno = 0;  // Or the end of the file would be taken for a failure.
          return found / size;
        },
    .seek_func =
        [](void* cursor, ogg_int64_t offset, int whence) {
          FileCursor& file = *static_cast<FileCursor*>(cursor);
          file.position =
              offset + (whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? file.position : file.window.size()));
          return 0;
        },
    .tell_func = [](void* cursor) { return static_cast<long>(static_cast<FileCursor*>(cursor)->position); }};

class VorbisDecoder final : public Decoder {
 public:
  explicit VorbisDecoder(FileWindow link) : file_{std::move(link)} {
    if (ov_open_callbacks(&file_, &state_, nullptr, 0, cursor_callbacks) == 0) vorbis_.reset(&state_);
    file_.throw_any_fault();
    if (!vorbis_) refuse_as_not_audio();
    const vorbis_info& info = *ov_info(vorbis_.get(), 0);
    format = {.channels = info.channels, .rate = {info.rate}};
  }

  void decode(std::vector<double>& block) override {
    constexpr int most_frames = 4096;
    float** channels = nullptr;
    long frames = OV_HOLE;
    while (frames == OV_HOLE) frames = ov_read_float(vorbis_.get(), &channels, most_frames, nullptr);
    file_.throw_any_fault();
    if (frames < 0) fail("it is damaged");
    if (ov_info(vorbis_.get(), -1)->channels != format.channels)
      fail("its chained streams differ in rate or channels");
    block.resize(frames * format.channels);
    for (int channel = 0; channel < format.channels; ++channel) {
      for (long frame = 0; frame < frames; ++frame)
        block[frame * format.channels + channel] = channels[channel][frame];
    }
  }

  std::optional<Frames> length() override {
    return Frames{std::clamp<std::int64_t>(ov_pcm_total(vorbis_.get(), -1), 0, longest_ogg_stream)};
  }

  // Only to a page, since ov_pcm_seek may miscount in a stream that was cut from a longer one.
  Frames seek_before(Frames frame) override {
    const int status = ov_pcm_seek_page(vorbis_.get(), frame.count);
    file_.throw_any_fault();
    const Frames reached{ov_pcm_tell(vorbis_.get())};
    if (status != 0 || reached < Frames{} || reached > frame) refuse_seek(frame);
    return reached;
  }

  bool is_cut_off(Frames /*decoded*/) const override { return false; }

 private:
  FileCursor file_;
  OggVorbis_File state_{};
  std::unique_ptr<OggVorbis_File, int (*)(OggVorbis_File*)> vorbis_{nullptr, ov_clear};
};

}  // namespace

std::unique_ptr<Decoder> open_vorbis(FileWindow link) {
  return std::make_unique<VorbisDecoder>(std::move(link));
}

}  // namespace crosstown::instruments

#include "instruments/audio_reader.hpp"

#include <mpg123.h>
#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <optional>
#include <span>
#include <sstream>
#include <utility>

#include "core/names.hpp"
#include "core/numbers.hpp"
#include "core/platform/file_system.hpp"
#include "instruments/ogg_pages.hpp"

namespace crosstown::instruments {

/// Errors give only the cause.
class Decoder {
 public:
  virtual ~Decoder() = default;
  /// Returns how many samples it has filled, which is zero only at the end.
  virtual std::int64_t decode(std::span<double> samples) = 0;

  /// Empty if the file does not say.
  virtual std::optional<Frames> length() = 0;
  /// Goes to this frame or an earlier one, and returns which. Nothing that it has read before counts.
  virtual Frames seek_before(Frames frame) = 0;

  /// Whether the file itself says that it held more than these frames.
  virtual bool is_cut_off(Frames decoded) const = 0;
};

namespace {

/// A stretch of a file, which a library takes for a whole one.
struct FileWindow {
  std::istream& file;
  ByteRange range;
  std::int64_t position = 0;
  /// Why a read has failed, since nothing may be thrown through a C library.
  std::string fault;

  void throw_any_fault() {
    if (!fault.empty()) fail("{}", std::exchange(fault, {}));
  }

  static FileWindow& at(void* window) { return *static_cast<FileWindow*>(window); }
  std::int64_t seek(std::int64_t offset, int whence) {
    offset += whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? position : range.size);
    return offset < 0 ? -1 : position = offset;
  }
  std::int64_t read(void* bytes, std::int64_t count) {
    file.clear();
    try {
      if (file.tellg() != range.start + position) file.seekg(range.start + position);
      file.read(static_cast<char*>(bytes), std::max<std::int64_t>(0, std::min(count, range.size - position)));
      if (file.bad()) fault = system_reason();
    } catch (const Error& error) {
      fault = error.what();
    }
    if (!fault.empty()) return 0;
    position += file.gcount();
    return file.gcount();
  }
};

SF_VIRTUAL_IO window_io{
    .get_filelen = [](void* window) -> sf_count_t { return FileWindow::at(window).range.size; },
    .seek = [](sf_count_t offset, int whence, void* window) -> sf_count_t {
      return FileWindow::at(window).seek(offset, whence);
    },
    .read = [](void* bytes, sf_count_t count, void* window) -> sf_count_t {
      return FileWindow::at(window).read(bytes, count);
    },
    .tell = [](void* window) -> sf_count_t { return FileWindow::at(window).position; }};

/// libsndfile shortens a header's size to fit the file, and tells of it only in its log.
bool promises_more_bytes(SNDFILE* sound) {
  // Some writers count the header in its own size, and one that streams gives the largest size that it can.
  constexpr std::int64_t slack = 8;
  const auto is_open_ended = [](std::int64_t size) { return size >> 16 == 0x7FFF || size >> 16 == 0xFFFF; };
  std::array<char, 2048> log{};
  sf_command(sound, SFC_GET_LOG_INFO, log.data(), log.size());
  constexpr auto sized_chunks = name_array("RIFF", "RIFX", "FORM", "Riff size", "data", "Data Size");
  std::istringstream lines(log.data());
  for (std::string line; std::getline(lines, line);) {
    std::array<char, 16> chunk{};
    long long promised = 0;
    long long found = 0;
    const int parts =
        // NOLINTNEXTLINE(cert-err34-c): the widths keep each number in range.
        std::sscanf(line.c_str(), " %15[^:]: %18lld (should be %18lld)", chunk.data(), &promised, &found);
    if (parts == 3 && find_name(trimmed(chunk.data()), sized_chunks) && promised > found + slack &&
        !is_open_ended(promised))
      return true;
  }
  return false;
}

/// libsndfile reads only the first of an Ogg file's chained streams, so it is handed each in turn.
class SndfileDecoder final : public Decoder {
 public:
  SndfileDecoder(std::istream& file, std::int64_t size) : chain_(read_ogg_chain(file, size)), window_{file} {
    if (chain_.links.empty()) chain_.links.push_back({0, size});
    info = open_next();
  }

  std::int64_t decode(std::span<double> samples) override {
    is_unread_ = false;
    const sf_count_t count = sf_read_double(sound_.get(), samples.data(), std::ssize(samples));
    window_.throw_any_fault();
    if (sf_error(sound_.get()) != 0) fail("it is damaged: {}", sf_strerror(sound_.get()));
    if (count > 0 || opened_ == chain_.links.size()) return count;
    const SF_INFO next = open_next();
    if (next.channels != info.channels || next.samplerate != info.samplerate)
      fail("its chained streams differ in rate or channels");
    return decode(samples);
  }

  std::optional<Frames> length() override {
    if (info.frames == SF_COUNT_MAX) return std::nullopt;
    link_ends_ = {{info.frames}};
    if (chain_.links.size() == 1) return link_ends_.back();
    for (opened_ = 1; opened_ < chain_.links.size();)
      link_ends_.push_back(link_ends_.back() + Frames{open_next().frames});
    opened_ = 0;
    open_next();
    return link_ends_.back();
  }

  // libsndfile's seek in Vorbis may go astray unless the file has just been opened. Opus needs a run-up.
  Frames seek_before(Frames frame) override {
    const bool is_opus = (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
    if (link_ends_.empty()) length();
    const auto link = static_cast<std::size_t>(
        std::upper_bound(link_ends_.begin(), link_ends_.end() - 1, frame) - link_ends_.begin());
    const Frames first = link == 0 ? Frames{} : link_ends_[link - 1];
    if (!is_unread_ || link + 1 != opened_) {
      opened_ = link;
      open_next();
    }
    if (is_opus) frame = std::max(first, frame - Frames{info.samplerate / 2});
    is_unread_ = false;
    const sf_count_t reached = sf_seek(sound_.get(), (frame - first).count, SEEK_SET);
    window_.throw_any_fault();
    if (reached != (frame - first).count) fail("it is damaged or cut off before frame {}", frame.count);
    return frame;
  }

  bool is_cut_off(Frames decoded) const override {
    return chain_.is_cut_off || promises_more_bytes(sound_.get()) ||
           (info.frames != SF_COUNT_MAX && decoded.count < info.frames);
  }

  SF_INFO info{};

 private:
  SF_INFO open_next() {
    SF_INFO opened{};
    window_.range = chain_.links[opened_++];
    window_.position = 0;
    sound_.reset(sf_open_virtual(&window_io, SFM_READ, &opened, &window_));
    window_.throw_any_fault();
    if (!sound_) fail("it is not audio, or is damaged");
    return opened;
  }

  OggChain chain_;
  FileWindow window_;
  std::size_t opened_ = 0;
  std::vector<Frames> link_ends_;
  bool is_unread_ = true;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
};

/// libsndfile stops where it guesses that an MP3 ends, which can be far too soon. This is its own decoder.
class MpegDecoder final : public Decoder {
 public:
  MpegDecoder(std::istream& file, std::int64_t size) : window_{file, {0, size}} {
    mpg123_param(handle_.get(), MPG123_ADD_FLAGS, MPG123_FORCE_FLOAT | MPG123_GAPLESS | MPG123_QUIET, 0);
    mpg123_replace_reader_handle(
        handle_.get(),
        [](void* window, void* bytes, std::size_t count) -> mpg123_ssize_t {
          return FileWindow::at(window).read(bytes, static_cast<std::int64_t>(count));
        },
        [](void* window, off_t offset, int whence) -> off_t {
          return static_cast<off_t>(FileWindow::at(window).seek(offset, whence));
        },
        nullptr);
    open();
    // Only an encoder's header gives the delay, and only with that header is the length more than a guess.
    long delay = -1;
    mpg123_getstate(handle_.get(), MPG123_ENC_DELAY, &delay, nullptr);
    if (delay >= 0) promised_ = {mpg123_length(handle_.get())};
  }

  std::int64_t decode(std::span<double> samples) override {
    std::vector<float> floats(samples.size());
    std::size_t bytes = 0;
    const int status = mpg123_read(handle_.get(), floats.data(), std::span(floats).size_bytes(), &bytes);
    window_.throw_any_fault();
    if (status == MPG123_NEW_FORMAT) fail("its rate or channels change part of the way");
    if (status != MPG123_DONE && window_.position < window_.range.size) check(status);
    std::ranges::copy(floats, samples.begin());
    return static_cast<std::int64_t>(bytes / sizeof(float));
  }

  std::optional<Frames> length() override {
    if (promised_ > Frames{}) return promised_;
    check(mpg123_scan(handle_.get()));
    return Frames{mpg123_length(handle_.get())};
  }

  // A seek alone would leave the order of its sums as it was, so it starts afresh, with what it has learnt of
  // where its frames lie. At the lowest rate of bits, one frame may draw on those of the last half second.
  Frames seek_before(Frames frame) override {
    constexpr Frames run_up{24 * 1152};
    off_t* known = nullptr;
    off_t step = 0;
    std::size_t count = 0;
    check(mpg123_index(handle_.get(), &known, &step, &count));
    std::vector<off_t> index(known, known + count);
    open();
    frame = std::max(Frames{}, frame - run_up);
    if (frame == Frames{}) return frame;
    if (count > 0) check(mpg123_set_index(handle_.get(), index.data(), step, count));
    const off_t reached = mpg123_seek(handle_.get(), static_cast<off_t>(frame.count), SEEK_SET);
    check(reached == frame.count ? MPG123_OK : MPG123_ERR);
    return frame;
  }

  bool is_cut_off(Frames decoded) const override { return decoded < promised_; }

 private:
  void open() {
    window_.position = 0;
    check(mpg123_open_handle(handle_.get(), &window_));
    check(mpg123_getformat(handle_.get(), nullptr, nullptr, nullptr));
  }

  void check(int status) {
    window_.throw_any_fault();
    if (status != MPG123_OK) fail("it is damaged: {}", mpg123_strerror(handle_.get()));
  }

  FileWindow window_;
  /// Its plain C, since the code for each kind of CPU rounds in its own way.
  std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_{mpg123_new("generic", nullptr),
                                                                   mpg123_delete};
  Frames promised_;
};

}  // namespace

AudioReader::AudioReader(const Assets& assets, const std::filesystem::path& path, Warn warn)
    : AudioReader(path.string(), assets.open(path), std::move(warn)) {}

AudioReader::AudioReader(const std::string& name, const std::string& bytes)
    : AudioReader(name, std::make_unique<std::istringstream>(bytes), ignore_warning) {}

AudioReader::AudioReader(const std::string& name, std::unique_ptr<std::istream> file, Warn warn)
    : name_(in_quotes(name)), warn_(std::move(warn)), file_(std::move(file)) {
  at_place({"cannot read " + name_}, [&] {
    if (file_->peek() == EOF) fail("{}", file_->bad() ? system_reason() : "the file is empty");
    const std::int64_t size = file_->seekg(0, std::ios::end).tellg();
    if (size < 0) fail("audio must be a file, not a pipe");
    auto any_format = std::make_unique<SndfileDecoder>(*file_, size);
    const SF_INFO info = any_format->info;
    channels_ = info.channels;
    rate_ = {info.samplerate};
    step_ = (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16 ? 0x1p-15 : 0x1p-23;
    seeks_exactly_ = (info.format & SF_FORMAT_SUBMASK) != SF_FORMAT_OPUS &&
                     (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG;
    decoder_ = std::move(any_format);
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG)
      decoder_ = std::make_unique<MpegDecoder>(*file_, size);
  });
}

AudioReader::~AudioReader() = default;

Frames AudioReader::length() {
  const std::optional<Frames> length = at_place({"cannot read " + name_}, [&] { return decoder_->length(); });
  if (!length) fail("cannot read {}: it does not say how long it is, as a file from a pipe may not", name_);
  if (decoder_->is_cut_off(*length)) warn_of_cut(*length);
  return *length;
}

void AudioReader::seek(Frames frame) {
  position_ = at_place({"cannot read " + name_}, [&] { return decoder_->seek_before(frame); });
  has_ended_ = false;
  read(frame - position_);
}

void AudioReader::warn_of_cut(Frames at) const {
  warn_(fmt::format("{} is cut off, so only part of it was read: the first {:.3f} s", name_,
                    in_seconds(rate_.time(at))));
}

void AudioReader::require_playable() const {
  if (channels_ > 2) fail("it has {} channels; use mono or stereo", channels_);
  if (rate_.hertz < 1000 || rate_.hertz > 384'000)
    fail("its rate of {} Hz is outside the limit of 1 to 384 kHz", rate_.hertz);
}

std::vector<double> AudioReader::read(Frames most) {
  std::vector<double> samples(most.count * channels_);
  std::size_t filled = 0;
  const bool had_ended = has_ended_;
  at_place({"cannot read " + name_}, [&] {
    while (filled < samples.size() && !has_ended_) {
      const std::int64_t count = decoder_->decode(std::span(samples).subspan(filled));
      filled += count;
      has_ended_ = count == 0;
    }
    samples.resize(filled);
    const auto bad = std::ranges::find_if(samples, [](double value) { return !std::isfinite(value); });
    if (bad != samples.end())
      fail("frame {} is NaN or infinite", position_.count + (bad - samples.begin()) / channels_);
  });
  position_ += Frames{std::ssize(samples) / channels_};
  if (has_ended_ && !had_ended && decoder_->is_cut_off(position_)) warn_of_cut(position_);
  return samples;
}

bool is_whole_audio(const std::filesystem::path& path, Frames length) {
  const int file = platform::open_descriptor(path);
  if (file < 0) return false;
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(sf_open_fd(file, SFM_READ, &info, SF_TRUE),
                                                          sf_close);
  if (!sound || info.frames != length.count) return false;
  std::vector<float> last(info.channels);
  return sf_seek(sound.get(), info.frames - 1, SEEK_SET) == info.frames - 1 &&
         sf_readf_float(sound.get(), last.data(), 1) == 1;
}

}  // namespace crosstown::instruments

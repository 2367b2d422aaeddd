#include "instruments/sampler_data.hpp"

#include <array>
#include <bit>
#include <map>

#include "core/bytes.hpp"
#include "core/names.hpp"
#include "core/numbers.hpp"
#include "instruments/decoders/chunks.hpp"
#include "instruments/decoders/ogg_pages.hpp"

namespace crosstown::instruments {
namespace {

/// By name. Tags are kept as a chunk too.
using Chunks = std::map<std::string, std::string>;

std::string contents_of(FileWindow& file, const Chunk& chunk) {
  constexpr std::int64_t longest_chunk = 1 << 24;
  return std::string(file.bytes_at(chunk.start, std::min(chunk.size, longest_chunk)));
}

bool is_wanted(std::string_view name) {
  return name == "smpl" || name == "inst" || name == "INST" || name == "MARK" || name == "acid";
}

Chunks chunks_of_wav_or_aiff(FileWindow& file, const ChunkLayout& layout) {
  Chunks chunks;
  for (const auto& [name, chunk] : find_chunks(file, layout)) {
    if (is_wanted(name)) chunks.emplace(name, contents_of(file, chunk));
  }
  return chunks;
}

// `flac --keep-foreign-metadata` puts each chunk in a block of its own, after the word "riff" or "aiff".
Chunks chunks_of_flac(FileWindow& file) {
  constexpr int application = 2;
  constexpr int tags = 4;
  constexpr int last = 0x80;
  Chunks chunks;
  for (std::int64_t at = 4, kind = 0; (kind & last) == 0;) {
    ByteReader header(file.bytes_at(at, 4), at);
    kind = header.byte();
    const std::int64_t size = header.big_endian(3);
    const bool may_tell = (kind & ~last) == tags || (kind & ~last) == application;
    const std::string block = may_tell ? contents_of(file, {at + 4, size}) : "";
    if ((kind & ~last) == tags) chunks.emplace("tags", block);
    if ((kind & ~last) == application && block.size() > 12 && is_wanted(block.substr(4, 4)))
      chunks.emplace(block.substr(4, 4), block.substr(12));
    at += 4 + size;
  }
  return chunks;
}

Chunks chunks_of(FileWindow file) {
  if (file.has_at(0, "RIFF")) return chunks_of_wav_or_aiff(file, riff_layout);
  if (file.has_at(0, "FORM")) return chunks_of_wav_or_aiff(file, aiff_layout);
  if (file.has_at(0, "fLaC")) return chunks_of_flac(file);
  if (!file.has_at(0, "OggS")) return {};
  const std::string packet = read_ogg_tags(file);
  for (const std::string_view opening : {"\3vorbis", "OpusTags"}) {
    if (packet.starts_with(opening)) return {{"tags", packet.substr(opening.size())}};
  }
  return {};
}

/// The cents are those by which a sampler must raise the sound to reach the note. Editors write 0 for no
/// note.
void take_tuned_root(ByteReader& chunk, SamplerData& data) {
  const int note = chunk.byte();
  const int cents = (chunk.byte() ^ 0x80) - 0x80;
  if (note > 0 && note < 128) data.root = note - cents / 100.0;
}

/// Editors write a loop of no length for none.
void take_loop(Frames start, Frames end, LoopDirection direction, SamplerData& data) {
  if (end == start || end == start + Frames{1}) return;
  data.loop = {start, end};
  data.direction = direction;
}

void take_wav_sampler(ByteReader chunk, SamplerData& data) {
  constexpr std::array directions{LoopDirection::forward, LoopDirection::there_and_back,
                                  LoopDirection::backward};
  chunk.take(12);
  const std::int64_t note = chunk.little_endian(4);
  const std::int64_t cents = nearest_whole(static_cast<double>(chunk.little_endian(4)) * 100 / 0x1p32);
  if (note > 0 && note < 128) data.root = static_cast<double>(note) + static_cast<double>(cents) / 100;
  chunk.take(8);
  if (chunk.little_endian(4) == 0 || chunk.rest().size() < 20) return;
  chunk.take(8);
  const std::int64_t type = chunk.little_endian(4);
  const Frames start{chunk.little_endian(4)};
  const Frames last{chunk.little_endian(4)};
  if (type < std::ssize(directions)) take_loop(start, last + Frames{1}, directions[type], data);
}

// The lowest flag marks a one-shot, whose tempo means nothing.
void take_acid(ByteReader chunk, SamplerData& data) {
  if ((chunk.little_endian(4) & 1) != 0) return;
  chunk.take(8);
  const std::int64_t beats = chunk.little_endian(4);
  chunk.take(4);
  const auto tempo = std::bit_cast<float>(static_cast<std::uint32_t>(chunk.little_endian(4)));
  if (beats > 0) data.beats = beats;
  if (tempo >= 1 && tempo <= 1000) data.tempo = bpm(tempo);
}

std::optional<Frames> marker_position(ByteReader markers, std::int64_t wanted) {
  for (std::int64_t left = markers.rest().empty() ? 0 : markers.big_endian(2); left > 0; --left) {
    const std::int64_t id = markers.big_endian(2);
    const Frames position{markers.big_endian(4)};
    if (id == wanted) return position;
    markers.take(markers.byte() | 1);  // Its name is padded so that, with its length, it is even.
  }
  return std::nullopt;
}

// The second loop is for after a note's release, where a note here only fades.
void take_aiff_instrument(ByteReader chunk, const ByteReader& markers, SamplerData& data) {
  take_tuned_root(chunk, data);
  chunk.take(6);
  const std::int64_t mode = chunk.big_endian(2);
  const auto start = marker_position(markers, chunk.big_endian(2));
  const auto end = marker_position(markers, chunk.big_endian(2));
  if ((mode == 1 || mode == 2) && start && end && *start < *end)
    take_loop(*start, *end, mode == 1 ? LoopDirection::forward : LoopDirection::there_and_back, data);
}

// Games' music is tagged LOOPSTART and LOOPLENGTH or LOOPEND, in frames, and some put _ or - after LOOP.
void take_tags(ByteReader list, Frames length, SamplerData& data) {
  constexpr auto names = name_array("loopstart", "looplength", "loopend");
  std::array<std::optional<Frames>, names.size()> values;
  list.take(list.little_endian(4));
  for (std::int64_t left = list.little_endian(4); left > 0; --left) {
    const std::string_view tag = list.take(list.little_endian(4));
    std::string name(tag.substr(0, tag.find('=')));
    std::erase_if(name, [](char letter) { return letter == '_' || letter == '-'; });
    const auto frames = [&] {
      return parse_whole(tag.substr(tag.find('=') + 1), 0, std::numeric_limits<int>::max());
    };
    if (const auto index = find_name(name, names))
      values[*index] = Frames{at_place({"its tag " + name}, frames)};
  }
  const auto& [start, span, end] = values;
  if (start) take_loop(*start, span ? *start + *span : end.value_or(length), LoopDirection::forward, data);
}

}  // namespace

// Many editors write the frame past the loop where the format asks for its last, so one too many is let pass.
void fit_loop(dsp::Loop& loop, Frames length) {
  if (loop.end == length + Frames{1}) loop.end = length;
  if (loop.start >= loop.end || loop.end > length)
    fail("its loop, from frame {} to {}, does not lie within its {} frames", loop.start.count, loop.end.count,
         length.count);
}

// Of two sources that disagree, the later one here wins.
SamplerData read_sampler_data(std::istream& file, Frames length) {
  Chunks chunks = chunks_of(FileWindow(file));
  SamplerData data;
  if (chunks.contains("tags")) take_tags(ByteReader(chunks["tags"]), length, data);
  if (ByteReader chunk(chunks["inst"]); chunk.rest().size() >= 2) take_tuned_root(chunk, data);
  if (chunks["INST"].size() == 20)
    take_aiff_instrument(ByteReader(chunks["INST"]), ByteReader(chunks["MARK"]), data);
  if (chunks["acid"].size() >= 24) take_acid(ByteReader(chunks["acid"]), data);
  if (chunks["smpl"].size() >= 32) take_wav_sampler(ByteReader(chunks["smpl"]), data);
  return data;
}

}  // namespace crosstown::instruments

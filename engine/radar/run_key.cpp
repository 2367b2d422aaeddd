#include "radar/run_key.hpp"

#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>
#include <limits>
#include <utility>

#include "core/numbers.hpp"

namespace crosstown::radar {

namespace {

/// Any change to the rules of play needs a new one, and the old rules must stay for old keys.
constexpr std::uint64_t key_version = 1;
/// It adds a difficulty.
constexpr std::uint64_t thinned_key_version = 2;
constexpr Micros shot_unit{1000};
constexpr std::array selections{&Track::midi_tracks, &Track::channels, &Track::pitches, &Track::velocities};
/// A track's first number has a bit for each selection, one for an explosion, and then the kind of payload.
constexpr int explosion_bit = 4;
constexpr int kind_shift = 5;

std::string check_bytes(std::string_view bytes) {
  std::uint64_t hash = 1;
  for (const char byte : bytes) hash = scrambled(hash + static_cast<unsigned char>(byte));
  return midi::big_endian(static_cast<std::int64_t>(hash >> 48), 2);
}

[[noreturn]] void refuse_key() { fail("this is not a whole key; check that it was copied exactly"); }

struct KeyWriter {
  std::string bytes;

  /// Seven bits a byte, lowest first.
  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
  }

  /// As digits and a count of noughts, since people type round numbers.
  void share(Share part) {
    int noughts = 0;
    for (; part.count > 0 && part.count % 10 == 0; part.count /= 10) ++noughts;
    number(part.count * 8 + noughts);
  }

  void track(const Track& track) {
    const Payload& payload = track.payload;
    int form = static_cast<int>(payload.kind) << kind_shift |
               static_cast<int>(payload.label == explosion_label) << explosion_bit;
    for (std::size_t bit = 0; bit < selections.size(); ++bit)
      form |= static_cast<int>(!(track.*selections[bit]).spans.empty()) << bit;
    number(form);
    if (payload.kind == Payload::Kind::number) share(payload.number);
    for (const auto selection : selections) spans((track.*selection).spans);
  }

  void spans(const std::vector<Selection::Span>& all) {
    if (!all.empty()) number(all.size());
    for (const auto [low, high] : all) {
      number(low);
      number(high);
    }
  }
};

struct KeyReader {
  std::string_view bytes;

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      value |= (byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
    refuse_key();
  }

  int up_to(std::uint64_t most) {
    const std::uint64_t value = number();
    if (value > most) refuse_key();
    return static_cast<int>(value);
  }

  Share share() {
    const int code = up_to(whole_share.count * 8);
    Share part{code / 8};
    for (int noughts = code % 8; noughts > 0; --noughts) part = part * 10;
    if (part > whole_share) refuse_key();
    return part;
  }

  Track track() {
    constexpr int highest = 0xFFFF;
    const int form = up_to(0x7F);
    Track track;
    Payload& payload = track.payload;
    payload.kind = static_cast<Payload::Kind>(form >> kind_shift);
    if (payload.kind == Payload::Kind::number) payload.number = share();
    if (payload.kind == Payload::Kind::label)
      payload.label = (form >> explosion_bit & 1) != 0 ? explosion_label : "label";
    for (std::size_t bit = 0; bit < selections.size(); ++bit) {
      for (int left = (form >> bit & 1) != 0 ? up_to(Selection::most_spans) : 0; left > 0; --left)
        (track.*selections[bit]).spans.push_back({up_to(highest), up_to(highest)});
    }
    return track;
  }
};

RunKey with_shots(std::string_view text) {
  const std::vector<std::string> parts = absl::StrSplit(std::string(text), '.');
  if (parts.size() > RunKey::most_shots + 2)
    fail("the run is past the limit of {} shots", RunKey::most_shots);
  RunKey key = RunKey::parse(parts[0]);
  key.score = parse_whole(parts[1], 0, std::numeric_limits<int>::max());
  key.attempt.fired.emplace();
  Micros time;
  for (std::size_t index = 2; index < parts.size(); ++index)
    key.attempt.fired->push_back(time += shot_unit * parse_whole(parts[index], 0, 100'000'000));
  return key;
}

}  // namespace

std::uint32_t fingerprint(const midi::Song& song) {
  std::uint64_t hash = 1;
  const auto add = [&](std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) hash = scrambled(hash + static_cast<std::uint64_t>(value));
  };
  for (const midi::SongNote& note : song.notes)
    add({note.track, note.channel, note.pitch, note.velocity, note.start.count, note.time.count});
  for (const midi::Metre& metre : song.metres) add({metre.start.count, metre.numerator, metre.denominator});
  return static_cast<std::uint32_t>(hash >> 36);
}

std::string RunKey::text() const {
  KeyWriter writer;
  for (const std::uint64_t value :
       {attempt.difficulty ? thinned_key_version : key_version, std::uint64_t{song}, attempt.seed})
    writer.number(value);
  writer.share(attempt.skill);
  writer.number(attempt.fired ? 0 : score);
  if (attempt.difficulty) writer.number(static_cast<std::uint64_t>(*attempt.difficulty));
  for (const Track& track : tracks) writer.track(track);
  std::string text = absl::WebSafeBase64Escape(writer.bytes + check_bytes(writer.bytes));
  if (!attempt.fired) return text;
  text += fmt::format(".{}", score);
  Micros last;
  for (const Micros time : *attempt.fired)
    text += fmt::format(".{}", (time - std::exchange(last, time)) / shot_unit);
  return text;
}

RunKey RunKey::parse(std::string_view text) {
  if (text.find('.') != std::string_view::npos) return with_shots(trimmed(text));
  std::string bytes;
  if (!absl::WebSafeBase64Unescape(std::string(trimmed(text)), &bytes) || bytes.size() < 2) refuse_key();
  KeyReader reader{std::string_view(bytes).substr(0, bytes.size() - 2)};
  if (!bytes.ends_with(check_bytes(reader.bytes))) refuse_key();
  const std::uint64_t version = reader.number();
  if (version != key_version && version != thinned_key_version)
    fail("this key is from a later version of Crosstown");
  RunKey key;
  key.song = static_cast<std::uint32_t>(reader.number());
  key.attempt.seed = reader.number();
  key.attempt.skill = reader.share();
  key.score = static_cast<std::int64_t>(reader.number());
  if (version == thinned_key_version)
    key.attempt.difficulty = all_difficulties[reader.up_to(all_difficulties.size() - 1)];
  while (!reader.bytes.empty() && key.tracks.size() < most_tracks) key.tracks.push_back(reader.track());
  return key;
}

}  // namespace crosstown::radar

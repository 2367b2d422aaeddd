#include "midi/part_message.hpp"

#include "midi/controls.hpp"

namespace crosstown::midi {

namespace {

using namespace std::string_view_literals;

PartMessage reset_to(Standard standard) {
  return {.kind = PartMessage::Kind::reset, .value = static_cast<int>(standard)};
}

PartMessage drum_mode(Channel channel, char mode) {
  return {.kind = PartMessage::Kind::drum_mode, .part = {.channel = channel}, .value = mode != 0 ? 1 : 0};
}

std::optional<PartMessage> universal_message(std::string_view body) {
  const bool turns_general_midi_on = body.starts_with("\x09\x01") || body.starts_with("\x09\x03");
  return turns_general_midi_on ? std::optional(reset_to(Standard::general_midi)) : std::nullopt;
}

// The checksum is not read, since files that were edited by hand often have it wrong.
std::optional<PartMessage> gs_message(std::string_view body) {
  constexpr char use_for_rhythm_part = 0x15;
  if (body.starts_with("\x42\x12\x40\x00\x7F\x00"sv) || body.starts_with("\x42\x12\x00\x00\x7F"sv))
    return reset_to(Standard::gs);
  if (body.size() < 6 || !body.starts_with("\x42\x12\x40") || (body[3] & 0xF0) != 0x10 ||
      body[4] != use_for_rhythm_part)
    return {};
  // GS counts the drum channel first, and then the others in order.
  const int block = body[3] & 0x0F;
  if (block == 0) return drum_mode(drum_channel, body[5]);
  return drum_mode(block <= drum_channel ? block - 1 : block, body[5]);
}

std::optional<PartMessage> xg_message(std::string_view body) {
  constexpr char part_mode = 0x07;
  if (body.starts_with("\x4C\x00\x00\x7E"sv) || body.starts_with("\x4C\x00\x00\x7F"sv))
    return reset_to(Standard::xg);
  if (body.size() < 5 || !body.starts_with("\x4C\x08") || (body[2] & 0xF0) != 0 || body[3] != part_mode)
    return {};
  return drum_mode(body[2] & 0x0F, body[4]);
}

}  // namespace

// The second byte picks one device of several, and a song has only the one.
std::optional<PartMessage> system_exclusive_message(std::string_view bytes) {
  constexpr char universal = 0x7E;
  constexpr char roland = 0x41;
  constexpr char yamaha = 0x43;
  if (bytes.ends_with('\xF7')) bytes.remove_suffix(1);
  if (bytes.size() < 2) return {};
  if (bytes[0] == universal) return universal_message(bytes.substr(2));
  if (bytes[0] == roland) return gs_message(bytes.substr(2));
  if (bytes[0] == yamaha && (bytes[1] & 0xF0) == 0x10) return xg_message(bytes.substr(2));
  return {};
}

}  // namespace crosstown::midi

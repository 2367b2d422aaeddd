#include "midi/track.hpp"

#include <array>

#include "core/error.hpp"
#include "core/platform/file_system.hpp"

namespace crosstown::midi {
namespace {

/// Four bytes of seven bits.
constexpr BeatTicks longest_delta{(1 << 28) - 1};

std::string variable_length(std::int64_t value) {
  std::string bytes(1, static_cast<char>(value & 0x7F));
  while ((value >>= 7) > 0) bytes.insert(bytes.begin(), static_cast<char>(0x80 | (value & 0x7F)));
  return bytes;
}

std::string meta_event(Meta kind, std::string_view data) {
  return (std::string{'\xFF', static_cast<char>(kind)} + variable_length(std::ssize(data))).append(data);
}

[[noreturn]] void fail_to_spool() { fail_to("keep a MIDI track in the temporary folder"); }

}  // namespace

std::string big_endian(std::int64_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text.push_back(static_cast<char>(value >> (8 * bytes) & 0xFF));
  return text;
}

Track::Track(std::string_view name) : spool_(platform::open_temporary(), std::fclose) {
  if (!spool_) fail_to_spool();
  meta({}, Meta::name, name);
}

void Track::message(BeatTicks at, Status status, Channel channel, std::initializer_list<int> data) {
  wait_until(at);
  std::string bytes(1, static_cast<char>(static_cast<int>(status) | channel));
  for (const int value : data) bytes.push_back(static_cast<char>(value));
  append(bytes);
}

void Track::meta(BeatTicks at, Meta kind, std::string_view data) {
  wait_until(at);
  append(meta_event(kind, data));
}

void Track::system_exclusive(BeatTicks at, std::string_view data) {
  wait_until(at);
  append(('\xF0' + variable_length(std::ssize(data) + 1)).append(data) + '\xF7');
}

void Track::finish(BeatTicks end, ByteSink& sink) {
  meta(end, Meta::end, {});
  if (std::fseek(spool_.get(), 0, SEEK_SET) != 0) fail_to_spool();
  sink.write("MTrk" + big_endian(size_, 4));
  std::array<char, 16384> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), spool_.get())) {
    sink.write({buffer.data(), count});
  }
  if (std::ferror(spool_.get()) != 0) fail_to_spool();
}

// A silence of hours is too long for one delta, so empty text events bridge it.
void Track::wait_until(BeatTicks at) {
  for (; at - now_ > longest_delta; now_ += longest_delta) {
    append(variable_length(longest_delta.count) + meta_event(Meta::text, {}));
  }
  append(variable_length((at - now_).count));
  now_ = at;
}

void Track::append(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), spool_.get()) != bytes.size()) fail_to_spool();
  size_ += std::ssize(bytes);
}

}  // namespace crosstown::midi

#include "remote/channel.hpp"

#include <algorithm>
#include <array>

#include "core/bytes.hpp"

namespace crosstown::remote {

namespace {

constexpr char protocol_version = 1;
constexpr int length_bytes = 4;

std::string_view mark_of(bool is_game) { return is_game ? "crosstown-game\n" : "crosstown-play\n"; }

std::string greeting_of(bool is_game) { return std::string(mark_of(is_game)) + protocol_version; }

}  // namespace

Channel::Channel(platform::Socket socket, bool is_game, std::size_t most_edit_bytes)
    : socket_(std::move(socket)),
      is_game_(is_game),
      most_edit_bytes_(most_edit_bytes),
      outgoing_(is_game ? "" : greeting_of(false)) {}

Channel Channel::of_editor(platform::Socket socket) { return {std::move(socket), false, 0}; }

Channel Channel::of_game(platform::Socket socket, std::size_t most_edit_bytes) {
  return {std::move(socket), true, most_edit_bytes};
}

void Channel::send(const Message& message) {
  outgoing_ += static_cast<char>(message.kind);
  for (int index = 0; index < length_bytes; ++index)
    outgoing_ += static_cast<char>(message.body.size() >> 8 * index);
  outgoing_ += message.body;
  flush();
}

// If the other end has gone, what it said last can still be read, and the reading then finds the end.
void Channel::flush() {
  while (unsent_bytes() > 0) {
    const std::optional<std::size_t> count = socket_.send(std::string_view(outgoing_).substr(sent_));
    if (count == 0U) return;
    sent_ += count.value_or(unsent_bytes());
  }
  std::string().swap(outgoing_);
  sent_ = 0;
}

// Memory is taken only for bytes that have come, whatever length was announced.
bool Channel::gather(std::size_t count) {
  constexpr std::size_t most_at_once = 4 << 20;
  std::array<char, 1 << 14> block;
  for (const std::size_t enough = std::min(count, incoming_.size() + most_at_once);
       incoming_.size() < enough;) {
    const std::optional<std::size_t> got =
        socket_.receive({block.data(), std::min(block.size(), enough - incoming_.size())});
    if (!got) is_open_ = false;
    if (got.value_or(0) == 0) return false;
    incoming_.append(block.data(), *got);
    heard_at_ = std::chrono::steady_clock::now();
  }
  return incoming_.size() == count;
}

bool Channel::take_greeting() {
  const std::string_view mark = mark_of(!is_game_);
  const bool is_whole = gather(mark.size() + 1);
  if (!mark.starts_with(std::string_view(incoming_).substr(0, mark.size())))
    fail("it does not speak Crosstown's live update");
  if (!is_whole) return false;
  if (is_game_) outgoing_ = greeting_of(true);
  flush();
  if (incoming_.back() != protocol_version)
    fail("it speaks version {} of live update, and this Crosstown speaks version {}",
         static_cast<unsigned char>(incoming_.back()) + 0, protocol_version + 0);
  incoming_.clear();
  stage_ = Stage::header;
  return true;
}

std::size_t Channel::most_bytes_of(Kind kind) const {
  if (is_game_ && kind == Kind::edit) return most_edit_bytes_;
  if (is_game_ && (kind == Kind::command || kind == Kind::question)) return 1 << 12;
  if (!is_game_ &&
      (kind == Kind::welcome || kind == Kind::verdict || kind == Kind::refusal || kind == Kind::report))
    return 1 << 22;
  fail("it has sent a message of an unknown kind");
}

bool Channel::take_header() {
  if (!gather(1 + length_bytes)) return false;
  ByteReader header(incoming_);
  kind_ = static_cast<Kind>(header.byte());
  const std::int64_t length = header.little_endian(length_bytes);
  if (std::cmp_greater(length, most_bytes_of(kind_)))
    fail("it has sent a message of {} bytes, past the limit of {}", length, most_bytes_of(kind_));
  length_ = static_cast<std::size_t>(length);
  incoming_.clear();
  stage_ = Stage::body;
  return true;
}

std::optional<Message> Channel::receive() {
  flush();
  if (stage_ == Stage::greeting && !take_greeting()) return std::nullopt;
  if (stage_ == Stage::header && !take_header()) return std::nullopt;
  if (!gather(length_)) return std::nullopt;
  stage_ = Stage::header;
  return Message{kind_, std::exchange(incoming_, {})};
}

}  // namespace crosstown::remote

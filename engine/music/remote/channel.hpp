// Carries messages between a game and the editor of its score, and never waits.
//
// The editor opens with "crosstown-play\n" and a byte for the version, and the game answers that with
// "crosstown-game\n" and its own. Then each message is a byte for its kind, its length in four bytes with the
// lowest first, and its body.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/platform/socket.hpp"

namespace crosstown::remote {

enum class Kind : char {
  // From the editor.
  edit = 'E',
  command = 'C',
  question = 'Q',
  // From the game.
  welcome = 'W',
  verdict = 'V',
  refusal = 'N',
  report = 'R',
};

struct Message {
  Kind kind;
  std::string body;
};

class Channel {
 public:
  static Channel of_editor(platform::Socket socket);
  static Channel of_game(platform::Socket socket, std::size_t most_edit_bytes);

  void send(const Message& message);
  /// Sends what it can, and gives the next message if all of it has come. Bytes that are not of this protocol
  /// are an Error, and so is a length past the limit for its kind.
  std::optional<Message> receive();

  bool is_open() const { return is_open_; }
  bool is_greeted() const { return stage_ != Stage::greeting; }
  std::size_t unsent_bytes() const { return outgoing_.size() - sent_; }
  /// Since a byte last came.
  std::chrono::steady_clock::duration silence() const { return std::chrono::steady_clock::now() - heard_at_; }

 private:
  enum class Stage { greeting, header, body };

  Channel(platform::Socket socket, bool is_game, std::size_t most_edit_bytes);

  void flush();
  /// Whether that many bytes have now come.
  bool gather(std::size_t count);
  bool take_greeting();
  bool take_header();
  std::size_t most_bytes_of(Kind kind) const;

  platform::Socket socket_;
  bool is_game_;
  std::size_t most_edit_bytes_;
  bool is_open_ = true;
  std::string outgoing_;
  std::size_t sent_ = 0;
  Stage stage_ = Stage::greeting;
  std::string incoming_;
  Kind kind_{};
  std::size_t length_ = 0;
  std::chrono::steady_clock::time_point heard_at_ = std::chrono::steady_clock::now();
};

}  // namespace crosstown::remote

// TCP sockets that never wait, except to connect. In WebAssembly, opening one is an Error.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace crosstown::platform {

class Socket {
 public:
  /// `host` is in numbers, since looking a name up would wait. Port 0 stands for any that is free.
  static Socket listening(const std::string& host, int port);
  /// Empty if nothing there answers in time. An unknown host is an Error.
  static std::optional<Socket> connected(const std::string& host, int port,
                                         std::chrono::milliseconds longest_wait);

  Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, none)) {}
  Socket& operator=(Socket&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Socket();

  /// Its own.
  int port() const;
  /// Empty if no connection is waiting.
  std::optional<Socket> accept() const;

  // These give how many bytes have gone or come, which may be 0, or nothing once the connection is over.
  std::optional<std::size_t> send(std::string_view bytes) const;
  std::optional<std::size_t> receive(std::span<char> room) const;

 private:
  static constexpr std::intptr_t none = -1;

  /// Takes it over, and makes it stop waiting.
  explicit Socket(std::intptr_t handle);

  std::intptr_t handle_;
};

}  // namespace crosstown::platform

#ifndef __EMSCRIPTEN__

#include "core/platform/socket.hpp"

#include <algorithm>
#include <memory>

#include "core/error.hpp"
#include "core/platform/socket_posix.hpp"
#include "core/platform/socket_windows.hpp"

namespace crosstown::platform {

namespace {

using Addresses = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

/// Null if there is no such host.
Addresses addresses_of(const std::string& host, int port, int flags) {
  sockets::start();
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  wanted.ai_flags = flags;
  addrinfo* found = nullptr;
  const bool is_found =
      !host.empty() && getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found) == 0;
  return {is_found ? found : nullptr, freeaddrinfo};
}

sockets::Native native(std::intptr_t handle) { return static_cast<sockets::Native>(handle); }

std::intptr_t handle_for(const addrinfo& address) {
  return static_cast<std::intptr_t>(socket(address.ai_family, address.ai_socktype, address.ai_protocol));
}

void turn_on(std::intptr_t handle, int level, int option) {
  const int yes = 1;
  setsockopt(native(handle), level, option, reinterpret_cast<const char*>(&yes), sizeof yes);
}

bool has_connected(std::intptr_t handle, std::chrono::milliseconds longest_wait) {
  int fault = 0;
  socklen_t size = sizeof fault;
  return sockets::becomes_writable(native(handle), static_cast<int>(longest_wait.count())) &&
         getsockopt(native(handle), SOL_SOCKET, SO_ERROR, reinterpret_cast<char*>(&fault), &size) == 0 &&
         fault == 0;
}

sockets::Length one_calls_share(std::size_t bytes) {
  return static_cast<sockets::Length>(std::min<std::size_t>(bytes, 1 << 20));
}

std::optional<std::size_t> bytes_moved(std::int64_t result) {
  if (result > 0) return static_cast<std::size_t>(result);
  return result < 0 && sockets::would_have_waited() ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace

Socket::Socket(std::intptr_t handle) : handle_(handle) {
  if (handle_ == none) return;
  sockets::stop_waiting_and_inheriting(native(handle_));
  turn_on(handle_, IPPROTO_TCP, TCP_NODELAY);
}

Socket::~Socket() {
  if (handle_ != none) sockets::close(native(handle_));
}

Socket Socket::listening(const std::string& host, int port) {
  constexpr int most_waiting = 8;
  const Addresses address = addresses_of(host, port, AI_NUMERICHOST);
  if (!address) fail("expected an address in numbers, such as 127.0.0.1, not {}", in_quotes(host));
  Socket made(handle_for(*address));
  if (made.handle_ != none) turn_on(made.handle_, SOL_SOCKET, sockets::port_option);
  if (made.handle_ == none ||
      bind(native(made.handle_), address->ai_addr, static_cast<socklen_t>(address->ai_addrlen)) != 0 ||
      listen(native(made.handle_), most_waiting) != 0) {
    const std::string reason = sockets::last_reason();
    fail("cannot listen on port {} of {}: {}", port, host, reason);
  }
  return made;
}

std::optional<Socket> Socket::connected(const std::string& host, int port,
                                        std::chrono::milliseconds longest_wait) {
  const Addresses addresses = addresses_of(host, port, 0);
  if (!addresses) fail("cannot find the host {}", in_quotes(host));
  for (const addrinfo* address = addresses.get(); address != nullptr; address = address->ai_next) {
    Socket made(handle_for(*address));
    if (made.handle_ == none) continue;
    if (connect(native(made.handle_), address->ai_addr, static_cast<socklen_t>(address->ai_addrlen)) == 0 ||
        (sockets::would_have_waited() && has_connected(made.handle_, longest_wait)))
      return made;
  }
  return std::nullopt;
}

int Socket::port() const {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  getsockname(native(handle_), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.ss_family == AF_INET6 ? reinterpret_cast<sockaddr_in6*>(&address)->sin6_port
                                             : reinterpret_cast<sockaddr_in*>(&address)->sin_port);
}

std::optional<Socket> Socket::accept() const {
  const auto handle = static_cast<std::intptr_t>(::accept(native(handle_), nullptr, nullptr));
  return handle != none ? std::optional(Socket(handle)) : std::nullopt;
}

std::optional<std::size_t> Socket::send(std::string_view bytes) const {
  return bytes_moved(
      ::send(native(handle_), bytes.data(), one_calls_share(bytes.size()), sockets::send_flags));
}

std::optional<std::size_t> Socket::receive(std::span<char> room) const {
  return bytes_moved(recv(native(handle_), room.data(), one_calls_share(room.size()), 0));
}

}  // namespace crosstown::platform

#endif

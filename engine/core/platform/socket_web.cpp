#ifdef __EMSCRIPTEN__

#include "core/error.hpp"
#include "core/platform/socket.hpp"

namespace crosstown::platform {

Socket Socket::listening(const std::string& /*host*/, int /*port*/) {
  fail("cannot listen on a port, since WebAssembly has no sockets");
}

std::optional<Socket> Socket::connected(const std::string& /*host*/, int /*port*/,
                                        std::chrono::milliseconds /*longest_wait*/) {
  fail("cannot connect, since WebAssembly has no sockets");
}

// No socket can be made, so these are only for the linker.
Socket::~Socket() = default;
int Socket::port() const { return 0; }
std::optional<Socket> Socket::accept() const { return std::nullopt; }
std::optional<std::size_t> Socket::send(std::string_view /*bytes*/) const { return std::nullopt; }
std::optional<std::size_t> Socket::receive(std::span<char> /*room*/) const { return std::nullopt; }

}  // namespace crosstown::platform

#endif

// What socket.cpp needs of Windows, where that differs from a POSIX system.
#pragma once

#ifdef _WIN32

#include <winsock2.h>
#include <ws2tcpip.h>

#include <string>

namespace crosstown::platform::sockets {

using Native = SOCKET;
using Length = int;

/// SO_REUSEADDR would let another program take the port over.
inline constexpr int port_option = SO_EXCLUSIVEADDRUSE;
inline constexpr int send_flags = 0;

/// Winsock counts its users, and a library may not stop it while being unloaded, so it is left running.
inline void start() {
  WSADATA details;
  [[maybe_unused]] static const int once = WSAStartup(MAKEWORD(2, 2), &details);
}

inline void close(Native socket) { closesocket(socket); }

inline void stop_waiting_and_inheriting(Native socket) {
  u_long yes = 1;
  ioctlsocket(socket, FIONBIO, &yes);
  SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
}

inline bool would_have_waited() { return WSAGetLastError() == WSAEWOULDBLOCK; }

inline std::string last_reason() {
  switch (const int code = WSAGetLastError()) {
    case WSAEADDRINUSE: return "Address already in use";
    case WSAEADDRNOTAVAIL: return "Cannot assign requested address";
    case WSAEACCES: return "Permission denied";
    default: return "Winsock error " + std::to_string(code);
  }
}

/// A connection that fails shows only among the exceptions.
inline bool becomes_writable(Native socket, int milliseconds) {
  fd_set writable{1, {socket}};
  fd_set failed{1, {socket}};
  timeval wait{milliseconds / 1000, milliseconds % 1000 * 1000};
  return select(0, nullptr, &writable, &failed, &wait) > 0 && failed.fd_count == 0;
}

}  // namespace crosstown::platform::sockets

#endif

// What socket.cpp needs of a POSIX system, where that differs from Windows.
#pragma once

#ifndef _WIN32

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "core/error.hpp"

namespace crosstown::platform::sockets {

using Native = int;
using Length = std::size_t;

/// Lets a game that restarts have its port again at once. Two still cannot listen on one.
inline constexpr int port_option = SO_REUSEADDR;
/// A connection that has ended must not raise SIGPIPE in the game.
inline constexpr int send_flags = MSG_NOSIGNAL;

inline void start() {}
inline void close(Native socket) { ::close(socket); }

inline void stop_waiting_and_inheriting(Native socket) {
  fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) | O_NONBLOCK);
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

inline bool would_have_waited() { return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR; }
inline std::string last_reason() { return system_reason(); }

inline bool becomes_writable(Native socket, int milliseconds) {
  pollfd wanted{socket, POLLOUT, 0};
  return poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace crosstown::platform::sockets

#endif

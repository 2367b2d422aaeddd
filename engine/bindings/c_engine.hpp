// What a handle of the C API points to.
#pragma once

#include "bindings/c_boundary.hpp"

struct crosstown_engine {  // NOLINT(*-identifier-naming): it is named in C.
  crosstown_engine(const std::string& scenario, const crosstown::Engine::Options& options)
      : has_thread(options.has_thread),
        records(options.record),
        streams_log(options.stream_log),
        bus_count(options.buses.size()),
        music(scenario, options) {}

  bool has_thread;
  bool records;
  bool streams_log;
  std::size_t bus_count;
  std::atomic<bool> has_started = false;
  crosstown::bindings::Mailbox mailbox;
  crosstown::Engine music;
};

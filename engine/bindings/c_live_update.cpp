// The C API of live update, over the C++ one.
#include "bindings/c_engine.hpp"
#include "crosstown/live_update.h"
#include "crosstown/live_update.hpp"

using crosstown::LiveUpdate;
using crosstown::bindings::given;
using crosstown::bindings::guarded;

struct crosstown_live_update {  // NOLINT(*-identifier-naming): it is named in C.
  crosstown_live_update(crosstown::Engine& engine, const LiveUpdate::Options& options)
      : link(engine, options) {}

  LiveUpdate link;
};

crosstown_result crosstown_live_update_default_options(crosstown_live_update_options* options, size_t size) {
  return guarded([&] {
    if (size < sizeof *options)
      throw crosstown::bindings::Misuse(CROSSTOWN_BAD_ARGUMENT,
                                        "the size must be that of crosstown_live_update_options");
    std::memset(given(options, "the options"), 0, size);
    const LiveUpdate::Options usual;
    *options = {static_cast<uint32_t>(size), usual.port, usual.most_bytes, nullptr};
  });
}

crosstown_result crosstown_live_update_create(crosstown_engine* engine,
                                              const crosstown_live_update_options* options,
                                              crosstown_live_update** update) {
  return guarded([&] {
    *given(update, "the place for the live update") = nullptr;
    LiveUpdate::Options own;
    if (options != nullptr) {
      crosstown::bindings::require_size(options, "the options");
      own.port = options->port;
      own.most_bytes = options->most_bytes;
      if (options->address != nullptr) own.address = options->address;
    }
    *update = std::make_unique<crosstown_live_update>(given(engine, "the engine")->music, own).release();
  });
}

void crosstown_live_update_destroy(crosstown_live_update* update) {
  const std::unique_ptr<crosstown_live_update> owner(update);
}

int32_t crosstown_live_update_port(const crosstown_live_update* update) {
  return update != nullptr ? update->link.port() : 0;
}

crosstown_result crosstown_live_update_poll(crosstown_live_update* update) {
  return guarded([&] { given(update, "the live update")->link.poll(); });
}

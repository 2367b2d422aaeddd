#include "bindings/c_boundary.hpp"

#include <array>
#include <cstdio>

#include "core/names.hpp"
#include "core/release.hpp"
#include "scenario/built_in.hpp"

namespace crosstown::bindings {

namespace {

std::array<char, 4096>& last_error() {
  thread_local std::array<char, 4096> text{};
  return text;
}

// Each is a whole string, and so ends in a NUL.
crosstown_moment moment_for_c(const Moment& moment) {
  const auto text = [](std::string_view whole) { return whole.empty() ? "" : whole.data(); };
  return {
      sizeof(crosstown_moment), moment.offset, moment.frame, moment.beat,  moment.gain, moment.pan,
      moment.payload,           moment.pitch,  moment.group, moment.tones, 0,           text(moment.track),
      text(moment.label)};
}

std::string copy_of(const void* bytes, std::size_t size, const char* name) {
  return size == 0 ? std::string() : std::string(static_cast<const char*>(given(bytes, name)), size);
}

}  // namespace

crosstown_result report(crosstown_result code, const char* message) noexcept {
  std::size_t length = std::min(std::strlen(message), last_error().size() - 1);
  while ((static_cast<unsigned char>(message[length]) & 0xC0) == 0x80) --length;  // Never inside a character.
  *std::copy_n(message, length, last_error().begin()) = 0;
  return code;
}

Engine::Options options_from(const crosstown_options* of_any_release) {
  if (of_any_release == nullptr) return {};
  require_size(of_any_release, "the options");
  crosstown_options whole{};
  std::memcpy(&whole, of_any_release, std::min<std::size_t>(of_any_release->size, sizeof whole));
  const crosstown_options* const theirs = &whole;
  if (theirs->set_count < 0) throw Misuse(CROSSTOWN_BAD_ARGUMENT, "set_count is below 0");
  Engine::Options options{.sample_rate = theirs->sample_rate,
                          .lookahead_seconds = theirs->lookahead_seconds,
                          .queue_events = theirs->queue_events,
                          .has_thread = theirs->has_thread != 0,
                          .record = theirs->record != 0,
                          .save = copy_of(theirs->save, theirs->save_size, "save"),
                          .simulate = theirs->simulate != 0,
                          .bytes = copy_of(theirs->bytes, theirs->bytes_size, "bytes")};
  options.stream_log = theirs->stream_log != 0;
  if (theirs->has_seed != 0) options.seed = theirs->seed;
  for (int index = 0; index < theirs->set_count; ++index)
    options.set.emplace_back(given(given(theirs->set, "set")[index], "an item of set"));
  for (std::size_t index = 0; index < theirs->bus_count; ++index)
    options.buses.emplace_back(given(given(theirs->buses, "buses")[index], "an item of buses"));
  if (theirs->warn != nullptr)
    options.warn = [warn = theirs->warn, context = theirs->context](const std::string& text) {
      warn(context, text.c_str());
    };
  if (theirs->on_thread_start != nullptr)
    options.on_thread_start = [whole](const char* name) { whole.on_thread_start(whole.context, name); };
  if (theirs->file_size != nullptr)
    options.read_part.size = [whole](const std::string& path) {
      return whole.file_size(whole.context, path.c_str());
    };
  if (theirs->read_part != nullptr)
    options.read_part.read = [whole](const std::string& path, std::int64_t from, char* bytes,
                                     std::size_t count) {
      return whole.read_part(whole.context, path.c_str(), from, bytes, count) != 0;
    };
  if (theirs->read == nullptr) return options;
  options.read = [read = theirs->read,
                  context = theirs->context](const std::string& path) -> std::optional<std::string> {
    const void* bytes = nullptr;
    std::size_t size = 0;
    if (read(context, path.c_str(), &bytes, &size) == 0) return std::nullopt;
    return copy_of(bytes, size, "what was read");
  };
  return options;
}

Listener listener_from(crosstown_listener listener, void* context) {
  if (listener == nullptr) throw Misuse(CROSSTOWN_BAD_ARGUMENT, "the listener is null");
  return [=](const Moment& moment) {
    const crosstown_moment told = moment_for_c(moment);
    listener(context, &told);
  };
}

Listener Mailbox::listener() {
  return [this](const Moment& moment) {
    if (waiting_.size_approx() >= capacity || !waiting_.try_enqueue(moment_for_c(moment))) ++missed_;
  };
}

bool Mailbox::take(crosstown_moment* moment) {
  require_size(moment, "the moment");
  crosstown_moment first{};
  if (!waiting_.try_dequeue(first)) return false;
  write_into(moment, first);
  return true;
}

}  // namespace crosstown::bindings

const char* crosstown_last_error() { return crosstown::bindings::last_error().data(); }

const char* crosstown_version() { return crosstown::this_release(); }

const char* crosstown_built_in(int32_t index) {
  const auto all = crosstown::scenario::built_ins();
  return index >= 0 && index < std::ssize(all) ? all[index].name.data() : nullptr;
}

const char* crosstown_built_in_text(const char* name) {
  const char* text = nullptr;
  crosstown::bindings::guarded([&] {
    const auto all = crosstown::scenario::built_ins();
    text = all[crosstown::require_name("scenario", crosstown::bindings::given(name, "the name"),
                                       crosstown::names_in(all))]
               .text.data();
  });
  return text;
}

crosstown_result crosstown_default_options(crosstown_options* options, size_t size) {
  return crosstown::bindings::guarded([&] {
    if (size < crosstown::bindings::least_size<crosstown_options>)
      throw crosstown::bindings::Misuse(CROSSTOWN_BAD_ARGUMENT, "the size must be that of crosstown_options");
    std::memset(crosstown::bindings::given(options, "the options"), 0, size);
    const crosstown::Engine::Options usual;
    options->size = static_cast<uint32_t>(size);
    options->sample_rate = usual.sample_rate;
    options->lookahead_seconds = usual.lookahead_seconds;
    options->queue_events = usual.queue_events;
    options->has_thread = 1;
  });
}

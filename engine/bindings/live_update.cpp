#include "crosstown/live_update.hpp"

#include <set>

#include "remote/edits.hpp"

namespace crosstown {

namespace {

platform::Socket listener_for(const LiveUpdate::Options& options) {
  constexpr std::int64_t most_of_all = std::int64_t{1} << 30;
  if (options.port < 0 || options.port > 65'535) fail("port: expected 0 to 65535, not {}", options.port);
  if (options.most_bytes < 1 || options.most_bytes > most_of_all)
    fail("most_bytes: expected 1 to {}, not {}", most_of_all, options.most_bytes);
  return at_place({"live update"},
                  [&] { return platform::Socket::listening(options.address, options.port); });
}

/// A game with no city never moves the built-in parameters, so each is left out until it has `moved`.
remote::Report report_on(Engine& engine, std::set<std::string>& moved) {
  const Engine::Status status = engine.status();
  const ScoreInfo score = engine.score();
  const Position now = engine.position();
  remote::Report report{.scenario = now.scenario,
                        .seconds = now.seconds,
                        .bar = now.bar,
                        .beat = static_cast<int>(now.beat),
                        .numerator = now.numerator,
                        .denominator = now.denominator,
                        .bpm = now.tempo,
                        .chord = now.chord.empty() ? now.scale : now.chord,
                        .section = now.section,
                        .voices = status.voices,
                        .is_paused = status.is_paused,
                        .has_finished = status.has_finished,
                        .has_failed = !status.error.empty(),
                        .strips = score.layers,
                        .signals = score.signals,
                        .sections = score.sections};
  report.strips.insert(report.strips.end(), score.buses.begin(), score.buses.end());
  for (const StripMeter& meter : engine.take_meters())
    report.meters.push_back({meter.name, meter.peak, meter.reduction});
  for (const ParameterInfo& parameter : score.parameters) {
    if (parameter.value != parameter.start) moved.insert(parameter.name);
    if (parameter.is_built_in && !moved.contains(parameter.name)) continue;
    report.parameters.push_back({parameter.name, parameter.low, parameter.high, parameter.value});
  }
  return report;
}

// Of the keys, only these two, since others can name a file.
bool carry_out(const remote::Command& command, Engine& engine) {
  if (command.type == "parameter") return engine.set_parameter(command.name, command.value);
  if (command.type == "signal") return engine.signal(command.name);
  if (command.type == "section") return engine.enter(command.name);
  if (command.type != "set" || !(command.name.ends_with(".mute") || command.name.ends_with(".solo")))
    fail("the game does not take that command");
  return engine.set(command.name, command.value != 0 ? "true" : "false");
}

/// Why `work` was not done, or nothing.
std::string fault_in(const std::function<bool()>& work) {
  constexpr std::size_t most_bytes = 1 << 16;
  try {
    return work() ? "" : "the game's music has ended, or its queue of events is full";
  } catch (const std::exception& fault) {
    return std::string(fault.what()).substr(0, most_bytes);
  }
}

}  // namespace

/// One editor, for as long as it stays connected.
class EditorVisit {
 public:
  EditorVisit(platform::Socket socket, Engine& engine, std::int64_t most_bytes)
      : channel_(remote::Channel::of_game(std::move(socket), static_cast<std::size_t>(most_bytes))),
        engine_(engine),
        most_bytes_(most_bytes),
        edits_(most_bytes) {}

  /// False if it has left, or must be dropped.
  bool serve() {
    try {
      answer_what_has_come();
    } catch (const Error&) {
      return false;
    }
    constexpr std::size_t most_unsent_bytes = 8 << 20;
    const std::chrono::seconds patience{channel_.is_greeted() ? 10 : 2};
    return channel_.is_open() && channel_.unsent_bytes() < most_unsent_bytes &&
           (has_loaded_ || channel_.silence() < patience);
  }

 private:
  void answer_what_has_come() {
    constexpr int most_messages = 64;
    bool is_asked = has_loaded_ = false;
    for (int count = 0; count < most_messages && !has_loaded_; ++count) {
      std::optional<remote::Message> message = channel_.receive();
      if (channel_.is_greeted() && !std::exchange(is_welcomed_, true))
        channel_.send(remote::message_of(remote::Welcome{most_bytes_}));
      if (!message) break;
      if (message->kind == remote::Kind::question) is_asked = true;
      else if (message->kind == remote::Kind::command) obey(remote::content_of<remote::Command>(*message));
      else load(edits_.version_after(remote::content_of<remote::Edit>(*std::exchange(message, {}))));
    }
    if (is_asked) channel_.send(remote::message_of(report_on(engine_, moved_parameters_)));
  }

  void obey(const remote::Command& command) {
    const std::string fault = fault_in([&] { return carry_out(command, engine_); });
    if (!fault.empty()) channel_.send(remote::message_of(remote::Refusal{fault}));
  }

  void load(const Pack& version) {
    has_loaded_ = true;
    channel_.send(remote::message_of(remote::Verdict{fault_in([&] {
      const std::string pack = bytes_of(version);
      remote::require_self_contained(pack);
      return engine_.edit(pack);
    })}));
  }

  remote::Channel channel_;
  Engine& engine_;
  std::int64_t most_bytes_;
  remote::EditReader edits_;
  std::set<std::string> moved_parameters_;
  bool is_welcomed_ = false;
  /// In this call. That takes time, which is not the editor's silence.
  bool has_loaded_ = false;
};

struct [[gnu::visibility("hidden")]] LiveUpdate::Parts {
  Engine& engine;
  std::int64_t most_bytes;
  platform::Socket listener;
  std::optional<EditorVisit> editor;
};

LiveUpdate::LiveUpdate(Engine& engine) : LiveUpdate(engine, Options{}) {}

LiveUpdate::LiveUpdate(Engine& engine, const Options& options)
    : parts_(new Parts{engine, options.most_bytes, listener_for(options)}) {}

LiveUpdate::~LiveUpdate() = default;

int LiveUpdate::port() const { return parts_->listener.port(); }

// Other callers wait in the system's queue until this one has gone.
void LiveUpdate::poll() {
  std::optional<EditorVisit>& editor = parts_->editor;
  if (!editor) {
    if (auto socket = parts_->listener.accept())
      editor.emplace(std::move(*socket), parts_->engine, parts_->most_bytes);
  }
  if (editor && !editor->serve()) editor.reset();
}

}  // namespace crosstown

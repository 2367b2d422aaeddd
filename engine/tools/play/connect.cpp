#include "play/connect.hpp"

#include <algorithm>

#include "core/names.hpp"
#include "play/file_watch.hpp"
#include "play/panel.hpp"
#include "play/terminal.hpp"
#include "scenario/built_in.hpp"
#include "scenario/packing.hpp"

namespace crosstown::tools {

namespace {

/// Another program wrote it, so it must not be able to work the terminal.
std::string without_controls(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, '?');
  return text;
}

std::optional<remote::Command> command_for(const events::Payload& what) {
  std::optional<remote::Command> command;
  const std::string type(what.kind().type);
  match(
      what,
      [&](const events::Parameter& change) {
        command = {type, change.name, change.value};
      },
      [&](const events::Signal& signal) {
        command = {type, signal.name};
      },
      [&](const events::SectionCall& call) {
        command = {type, call.name};
      },
      [&](const events::Setting& flag) {
        command = {type, flag.key, flag.value.text == "true" ? 1.0 : 0.0};
      });
  return command;
}

Whereabouts whereabouts_of(const remote::Report& game) {
  Whereabouts now{.time = seconds(std::clamp(game.seconds, 0.0, 1e9)),
                  .bar = {.number = game.bar, .meter = {game.numerator, game.denominator}},
                  .beat = game.beat,
                  .tempo = bpm(std::clamp(game.bpm, 0.0, 1e6)),
                  .chord = game.chord,
                  .section = game.section};
  for (const remote::Report::Parameter& parameter : game.parameters)
    now.parameters[parameter.name] = parameter.value;
  return now;
}

/// The report without what changes as the music plays.
std::string rows_of(const remote::Report& game) {
  remote::Report rows{
      .scenario = game.scenario, .strips = game.strips, .signals = game.signals, .sections = game.sections};

  for (const remote::Report::Parameter& parameter : game.parameters)
    rows.parameters.push_back({parameter.name, parameter.low, parameter.high});
  return remote::message_of(rows).body;
}

class ConnectLoop {
 public:
  ConnectLoop(std::string scenario, const GameAddress& address, const PlayMessages& messages)
      : scenario_(std::move(scenario)), address_(address.text()), messages_(messages), link_(address) {}

  void run(const std::atomic<bool>& is_interrupted) {
    offer_the_files();
    while (!is_interrupted && follow_keys()) {
      if (watch_.has_news()) follow_edit();
      take(link_.exchange());
      show();
    }
    if (terminal_.is_there() && !mistake().empty()) tell(messages_.error, mistake());
  }

 private:
  bool follow_keys() {
    const std::string pressed = terminal_.keys_pressed();
    for (const char key : pressed) {
      if (game_) controls_.press(key);
    }
    return pressed.find('q') == std::string::npos;
  }

  void offer_the_files() {
    const Warn warn = [this](const std::string& message) { tell(messages_.warn, message); };
    watch_.read([&](const Assets& assets) { link_.offer(scenario::pack_of(scenario_, {}, warn, assets)); });
    mistake_in_files_.clear();
    refusal_.clear();
  }

  void follow_edit() {
    ++edits_;
    try {
      offer_the_files();
      offered_ = fmt::format("edit {}", edits_);
    } catch (const Error& fault) {
      complain(mistake_in_files_ = fault.what());
    }
  }

  /// In a terminal it stands in the panel, so that it can go when it is mended.
  void complain(const std::string& mistake) {
    if (terminal_.is_there()) return;
    tell(messages_.error, mistake);
    tell(messages_.say, Panel::comfort);
  }

  const std::string& mistake() const { return mistake_in_files_.empty() ? refusal_ : mistake_in_files_; }

  void take(GameLink::News news) {
    follow(link_.state());
    for (const std::string& reason : news.refusals) tell(messages_.warn, without_controls(reason));
    if (news.report && state_ == GameLink::State::live) take(std::move(*news.report));
    if (!news.verdict) return;
    refusal_ = without_controls(news.verdict->mistake);
    if (!refusal_.empty()) return complain(refusal_);
    tell(messages_.say, "the game has taken " + offered_);
    // An edit undoes the mutes and solos, which listing the rows lays over it again.
    rows_.clear();
  }

  void follow(GameLink::State state) {
    if (std::exchange(state_, state) == state) return;
    game_.reset();
    if (state == GameLink::State::absent) refusal_.clear();
    if (!terminal_.is_there()) tell(messages_.say, state_text());
  }

  std::string state_text() const {
    if (state_ == GameLink::State::absent) return "waiting for a game at " + address_;
    if (state_ == GameLink::State::live) return "connected to " + address_;
    return fmt::format("no answer from {}; the game is held up, or has another editor", address_);
  }

  void take(remote::Report game) {
    if (game.has_failed && !(game_ && game_->has_failed))
      tell(messages_.warn, "the game's music has stopped with an error, which is in its engine's status");
    now_ = whereabouts_of(game);
    if (const std::string rows = rows_of(game); std::exchange(rows_, rows) != rows) controls_.take(game);
    controls_.follow(now_);
    follow(game.meters);
    game_ = std::move(game);
  }

  /// They fall back as a meter does, at about 20 dB a second.
  void follow(const std::vector<remote::Report::Meter>& latest) {
    constexpr float fall = 0.9F;
    for (auto& shown : meters_)
      shown.second = {.peak = shown.second.peak * fall, .reduction = shown.second.reduction * fall};
    for (const remote::Report::Meter& meter : latest) {
      mixer::Meter& shown = meters_[meter.name];
      shown.peak = std::max(shown.peak, static_cast<float>(std::clamp(meter.peak, 0.0, 1e6)));
      shown.reduction = std::max(shown.reduction, meter.reduction);
    }
  }

  Panel panel() const {
    return {.title = fmt::format("{}, in the game at {}", printable(game_->scenario), address_),
            .effort = game_->has_finished ? "the music has ended" : fmt::format("{} voices", game_->voices),
            .now = now_,
            .meters = meters_,
            .controls = controls_,
            .is_paused = game_->is_paused,
            .mistake = mistake(),
            .help = {ControlSurface::help, "q: quit, and leave the game playing"}};
  }

  void show() {
    if (!terminal_.is_there()) {
      if (game_ && !now_.chord.empty() && std::exchange(told_bar_, now_.bar.number) != now_.bar.number)
        tell(messages_.say, panel().plain_line());
      return;
    }
    const auto size = terminal_.size();
    if (game_) return terminal_.draw(panel().lines(size.rows - 1, size.columns));
    std::vector<std::string> lines;
    if (!mistake().empty()) lines = error_lines(mistake(), size.rows - 1, size.columns);
    lines.insert(lines.begin(), state_text());
    lines.emplace_back("q: quit");
    terminal_.draw(lines);
  }

  void tell(const Warn& to, const std::string& message) {
    terminal_.erase();
    to(message);
  }

  std::string scenario_;
  std::string address_;
  const PlayMessages& messages_;
  Terminal terminal_;
  FileWatch watch_;
  GameLink link_;
  ControlSurface controls_{[this](const events::Payload& what) {
    if (const auto command = command_for(what)) link_.command(*command);
  }};
  std::optional<GameLink::State> state_;
  int edits_ = 0;
  /// What messages call the last good version.
  std::string offered_ = "the score";
  /// As they were last saved.
  std::string mistake_in_files_;
  /// Why the game would not take the last good version.
  std::string refusal_;

  /// Empty unless one is answering.
  std::optional<remote::Report> game_;
  Whereabouts now_;
  std::map<std::string, mixer::Meter> meters_;
  std::string rows_;
  std::int64_t told_bar_ = 0;
};

}  // namespace

void play_in_game(const std::string& scenario, const GameAddress& address, const PlayMessages& messages,
                  const std::atomic<bool>& is_interrupted) {
  if (find_name(scenario, names_in(scenario::built_ins())) || !pack_in(scenario).empty())
    fail("--connect needs a YAML file that you can edit, and {} is built in or packed", in_quotes(scenario));
  ConnectLoop(scenario, address, messages).run(is_interrupted);
}

}  // namespace crosstown::tools

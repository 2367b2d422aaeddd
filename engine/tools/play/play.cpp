#include "play/play.hpp"

#include <fmt/ranges.h>
#include <mutex>

#include "core/numbers.hpp"
#include "play/control_surface.hpp"
#include "play/event_pipe.hpp"
#include "play/panel.hpp"
#include "play/terminal.hpp"

namespace crosstown::tools {

namespace {

bool is_a_pipe(const std::optional<std::string>& name) {
  std::error_code is_missing;
  return name && (*name == standard_stream || std::filesystem::is_fifo(*name, is_missing));
}

std::string effort_text(const CardFeed::Reading& reading) {
  return fmt::format("{} voices, load {:.0f}%{}", reading.voices, 100 * reading.load,
                     reading.gaps > 0 ? fmt::format(", gaps {}", reading.gaps) : "");
}

class PlayLoop {
 public:
  PlayLoop(PlayRequest request, const PlayMessages& messages, const std::atomic<bool>& is_interrupted)
      : request_(std::move(request)), messages_(messages), is_interrupted_(is_interrupted) {}

  void run() {
    if (is_a_pipe(request_.session.event_log) && !meet_the_game()) return;
    try {
      begin(load(request_));
      while (step()) tell();
    } catch (const Error&) {
      end();
      throw;
    }
    if (terminal_.is_there() && !mistake_.empty()) later(messages_.error)(mistake_);
    end();
  }

 private:
  /// Waits for the header of a running game, so that its clock and the music's start together.
  bool meet_the_game() {
    if (request_.from > Micros{} || request_.bars)
      fail("{} has no meaning with a pipe, whose game keeps the time", request_.bars ? "--bars" : "--from");
    pipe_.emplace(*std::exchange(request_.session.event_log, {}));
    std::optional<events::LogHeader> header;
    while (!(header = pipe_->header())) {
      if (is_interrupted_ || terminal_.keys_pressed().find('q') != std::string::npos) return false;
    }
    std::vector<std::string> assignments = header->all_assignments();
    request_.session.assignments.insert(request_.session.assignments.begin(), assignments.begin(),
                                        assignments.end());
    request_.session.is_conducted = true;
    return true;
  }

  std::unique_ptr<LiveGame> load(const PlayRequest& request) {
    return std::make_unique<LiveGame>(request, Messages{later(messages_.warn), later(messages_.print)});
  }

  void begin(std::unique_ptr<LiveGame> game) {
    end();
    if (!card_) card_.emplace(request_.rate);
    if (pipe_) give_a_head_start(game->inbox());
    game->start(*card_);
    game_ = std::move(game);
    controls_.emplace([this](events::Payload what) { game_->inbox().post_prompt(std::move(what)); });
    controls_->take(game_->scenario());
    ++games_;
    told_bar_ = gaps_ = 0;
  }

  /// The composer works ahead of the sound, so a game that keeps real time must be that far ahead too.
  void give_a_head_start(runtime::Inbox& inbox) {
    inbox.speak(pipe_->dialect());
    for (const Stopwatch waited;
         waited.elapsed_seconds() < 2 * in_seconds(request_.buffer) && !inbox.is_closed();) {
      terminal_.keys_pressed();
      pipe_->pour_into(inbox, later(messages_.warn));
    }
  }

  void end() {
    if (const std::unique_ptr<LiveGame> game = std::move(game_)) {
      if (const auto log = game->stop()) later(messages_.say)("recorded " + printable(log->string()));
    }
    tell();
  }

  /// A fault in the files leaves the present game playing.
  void begin_again(Seed seed) {
    if (pipe_) fail("the game in the pipe cannot be begun again from here");
    PlayRequest request = request_;
    request.session.seed = seed;
    if (request.record) request.record = log_name_with(*request.record, fmt::format("-{}", games_ + 1));
    std::unique_ptr<LiveGame> game;
    reading_files([&] { game = load(request); });
    if (!game) return;
    begin(std::move(game));
    mistake_.clear();
  }

  bool step() {
    for (const char key : terminal_.keys_pressed()) {
      if (key == 'q') return false;
      try {
        press(key);
      } catch (const Error& fault) {
        if (game_ == nullptr) throw;
        later(messages_.error)(fault.what());
      }
    }
    reading_files([this] { follow_edits(); });
    game_->keep_recording();
    if (pipe_) pipe_->pour_into(game_->inbox(), later(messages_.warn));
    const CardFeed::Reading reading = game_->feed().reading();
    if (!reading.error.empty()) throw Error(reading.error);
    show(reading);
    return !reading.has_finished && !is_interrupted_;
  }

  /// A mistake stands in the panel, so that it can go when it is mended.
  void reading_files(const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& fault) {
      mistake_ = fault.what();
      if (terminal_.is_there()) return;
      later(messages_.error)(mistake_);
      later(messages_.say)(Panel::comfort);
    }
  }

  void press(char key) {
    switch (key) {
      case ' ': return game_->toggle_pause();
      case 'f': return pipe_ ? fail("the game in the pipe keeps the time") : game_->feed().skip(seconds(10));
      case 'n': return begin_again(game_->seed() + 1);
      case 'r': return begin_again(game_->seed());
      default: return controls_->press(key);
    }
  }

  void follow_edits() {
    const auto left_out = game_->follow_edits();
    if (!left_out) return;
    mistake_.clear();
    controls_->take(game_->scenario());
    if (!left_out->empty())
      later(messages_.warn)(fmt::format("the game goes on, so the change to {} needs a restart{}",
                                        fmt::join(*left_out, " and "),
                                        terminal_.is_there() && !pipe_ ? "; press r" : ""));
  }

  void show(const CardFeed::Reading& reading) {
    const Whereabouts& now = game_->follower().at(reading.heard);
    controls_->follow(now);
    for (const auto& arrival : now.arrivals)
      later(messages_.say)(fmt::format("{} is heard from bar {}", printable(arrival.first), arrival.second));
    if (std::exchange(gaps_, reading.gaps) == 0 && reading.gaps > 0)
      later(messages_.warn)(
          fmt::format("the sound broke off at {}; a longer --buffer may cure that", clock_text(now.time)));
    const Panel panel{.title = fmt::format("{}, seed {}", printable(game_->scenario().name), game_->seed()),
                      .effort = effort_text(reading),
                      .now = now,
                      .meters = reading.meters,
                      .controls = *controls_,
                      .is_paused = game_->is_paused(),
                      .mistake = mistake_,
                      .help = {ControlSurface::help + std::string("   t: try"),
                               "space: pause   f: skip 10 s   n: next seed   r: restart   q: quit"}};
    if (terminal_.is_there() && since_drawn_.elapsed_seconds() > 0.04) {
      const auto size = terminal_.size();
      terminal_.draw(panel.lines(size.rows - 1, size.columns));
      since_drawn_ = {};
    }
    if (!terminal_.is_there() && !now.chord.empty() &&
        std::exchange(told_bar_, now.bar.number) != now.bar.number)
      later(messages_.say)(panel.plain_line());
  }

  /// Any thread may give a message to what this returns. It is told between two drawings of the panel.
  Warn later(const Warn& to) {
    return [this, &to](const std::string& message) {
      const std::scoped_lock lock(mutex_);
      untold_.emplace_back(&to, message);
    };
  }

  void tell() {
    std::unique_lock lock(mutex_);
    const auto messages = std::exchange(untold_, {});
    lock.unlock();
    if (!messages.empty()) terminal_.erase();
    for (const auto& message : messages) (*message.first)(message.second);
  }

  PlayRequest request_;
  const PlayMessages& messages_;
  const std::atomic<bool>& is_interrupted_;
  std::mutex mutex_;
  std::vector<std::pair<const Warn*, std::string>> untold_;
  Terminal terminal_;
  Stopwatch since_drawn_;
  std::optional<EventPipe> pipe_;
  std::optional<SoundCard> card_;
  std::unique_ptr<LiveGame> game_;
  std::optional<ControlSurface> controls_;
  /// In the files as they were last saved.
  std::string mistake_;
  int games_ = 0;
  int gaps_ = 0;
  std::int64_t told_bar_ = 0;
};

}  // namespace

void play(PlayRequest request, const PlayMessages& messages, const std::atomic<bool>& is_interrupted) {
  PlayLoop(std::move(request), messages, is_interrupted).run();
}

}  // namespace crosstown::tools

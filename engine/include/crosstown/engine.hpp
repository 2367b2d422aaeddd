#pragma once

// Crosstown's music inside a game. docs/programming/api.md explains it, and docs/programming/events.md lists
// the events.
//
//   crosstown::Engine engine("harbour.yaml");
//   engine.subscribe("horn", [](const crosstown::Moment& note) { ... });
//   engine.start();
//   engine.post(engine.now(), "request", {{"destination", 3}});   // on the game thread
//   engine.set_parameter("danger", 0.8);
//   engine.render(block, frames);                                 // on the audio thread
//
// Calls report bad input by throwing std::runtime_error.
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "crosstown/export.h"
#include "crosstown/moment.hpp"
#include "crosstown/queries.hpp"

namespace crosstown {

/// Gives the bytes of a file, or nothing if there is none. The path has / between its parts. Calls come one
/// at a time, from any thread but the audio thread.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

/// Reads files a part at a time, so that a clip need not be held in memory. Paths and calls are as for a
/// FileReader.
struct PartReader {
  /// In bytes, or -1 if there is no such file.
  std::function<std::int64_t(const std::string& path)> size;
  /// Fills all `count` bytes, which lie within the file, or returns false.
  std::function<bool(const std::string& path, std::int64_t from, char* bytes, std::size_t count)> read;
};

class CROSSTOWN_API Engine {
 public:
  struct Options {
    /// Empty for the scenario's own.
    std::optional<std::uint64_t> seed;
    /// Each is KEY=VALUE, as for --set.
    std::vector<std::string> set;
    /// From 8000 to 384000. Any but 44100, 48000 and 96000 is converted from 48000.
    int sample_rate = 48000;
    /// How far the composer works ahead of the audio, and so how soon an event can be answered.
    double lookahead_seconds = 0.1;
    /// How many events may wait for the composer.
    int queue_events = 16384;
    /// Receives warnings and what a script prints. Never called on the audio thread.
    std::function<void(const std::string&)> warn;
    /// If false, the engine starts no thread, and the game calls `compose`.
    bool has_thread = true;
    /// Keeps all that the engine is told, for `recording`. That takes about 15 bytes an event.
    bool record = false;
    /// Bytes from `save`, to go on from. Their seed and settings take the place of `seed` and `set`.
    std::string save;
    /// Whether the scenario's own city or event log conducts, as it does in a render.
    bool simulate = false;
    /// Those of the scenario that is named: its YAML, or a file from `crosstown pack`.
    std::string bytes;
    /// If it is set, it is asked for every file, and the disk is left alone.
    FileReader read;
    /// The same, in place of `read`.
    PartReader read_part;
    /// Buses or layers of the scenario that can be rendered into blocks of their own, up to 32.
    std::vector<std::string> buses;
    /// Each of the engine's threads calls this first, so that the game can name it and set its priority. They
    /// are "music composer" and, for a score with clips or long samples, "music reader". It must not throw.
    std::function<void(const char* name)> on_thread_start;
    /// Keeps the lines of the recording for `take_log`, and only until they are taken.
    bool stream_log = false;
  };

  /// One field of an event.
  struct Field {
    Field(std::string_view key, double number) : name(key), value(number) {}
    Field(std::string_view key, int number) : name(key), value(static_cast<double>(number)) {}
    Field(std::string_view key, bool flag) : name(key), value(flag) {}
    Field(std::string_view key, const char* text) : name(key), value(std::string_view(text)) {}
    Field(std::string_view key, std::string_view text) : name(key), value(text) {}

    std::string_view name;
    std::variant<double, bool, std::string_view> value;
  };

  struct Status {
    std::int64_t frames_rendered = 0;
    int voices = 0;
    /// Those that found the queue full.
    std::int64_t refused_events = 0;
    /// Those that came after their time had been composed, and were heard at once.
    std::int64_t late_events = 0;
    /// Those rendered before the composer had reached them, or with too many changes. Their notes came late.
    std::int64_t late_blocks = 0;
    /// The music has rung out, after an "end" event or an error.
    bool has_finished = false;
    /// Why the composer stopped, such as a fault in a script. Empty if all is well.
    std::string error;
    /// Those left out since one layer held over 1,024, or four times `music.voice_limit`, with its fading
    /// ones.
    std::int64_t dropped_voices = 0;
    bool is_paused = false;
    /// How often a clip or a long sample has fallen silent because its audio had not been read in time.
    std::int64_t clip_gaps = 0;
    /// Of the samples, the pages of clips and the files that the engine holds in memory.
    std::int64_t bytes_held = 0;
  };

  /// `scenario` is a built-in name or a path.
  explicit Engine(const std::string& scenario);
  Engine(const std::string& scenario, const Options& options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  /// Stop calling `render` first.
  ~Engine();

  /// Game thread, at any time. `name` is a layer, a sound, "beat", "bar", "harmony", "section" or "scenario".
  /// It returns what `unsubscribe` takes.
  std::size_t subscribe(std::string_view name, Listener listener);
  /// The same, but the listener is called where the composing is done, about a lookahead before the moment
  /// sounds. The moment's offset is how many frames are left. The listener may post.
  std::size_t subscribe_ahead(std::string_view name, Listener listener);
  /// Game thread. A call that has begun on another thread may still be running when it returns.
  void unsubscribe(std::size_t subscription);
  /// Game thread, once. Starts the composer's thread, and returns when the opening is composed.
  void start();
  /// Game thread, but not from a listener. Plays the first scenario again from its opening, with the same
  /// seed and subscriptions, and time counts from 0 again. Music that has not finished is cut off. The audio
  /// thread may go on rendering meanwhile.
  void restart();
  /// Any thread but the audio thread. The next block has this rate, and the music goes on from the same
  /// place.
  void set_sample_rate(int hertz);

  /// Without `has_thread`: one thread of the game calls this at least once a lookahead, such as once a
  /// picture. It may allocate and take time. `render_offline` composes for itself.
  void compose();

  /// Game thread. Times are seconds of audio, and never decrease. Never waits for the composer: it returns
  /// false, and changes nothing, if the queue is full or the game has ended. `type` may be the name of a
  /// signal.
  bool post(double seconds, std::string_view type, std::initializer_list<Field> fields = {});
  bool post(double seconds, std::string_view type, const Field* fields, std::size_t count);
  /// Game thread. The same, from one line of an event log.
  bool post_line(std::string_view json);

  // Game thread. These are heard as soon as the composer can, and return what `post` would. A name that the
  // scenario lacks is an error.
  bool set_parameter(std::string_view name, double value);
  /// If the score gives it `at: now` and a short phrase or clip, that is rendered in this call, and sounds
  /// from the next block, even in a pause.
  bool signal(std::string_view name, std::initializer_list<Field> fields = {});
  bool signal(std::string_view name, const Field* fields, std::size_t count);
  /// Any key under music, layers, mix, buses or snapshots. Text is read as YAML.
  bool set(std::string_view key, std::string_view value);
  bool set(std::string_view key, double value);
  /// On a bar line, or where the scenario's transition says.
  bool enter(std::string_view section);
  /// On a bar line. `scenario` is a built-in name, or a path from the first scenario. It is loaded in this
  /// call, unless it has been already and its files have not changed.
  bool change_scenario(const std::string& scenario);
  /// On a bar line: new text for the scenario that is playing, which goes on from the same section and bar.
  /// Text with the name of another is kept for when that is next played. The bytes of a file from `crosstown
  /// pack` serve too, and bring their own samples. Not with `record`.
  bool edit(const std::string& yaml);
  /// The music fades out in 30 ms, and its time then stands still.
  bool pause();
  void resume();

  /// Any thread but the audio thread. Loads a scenario now, so that changing to it takes no time, and holds
  /// it until `unload`.
  void prepare(const std::string& scenario);
  /// Any thread but the audio thread. Undoes that. One that is playing is freed once it has been left.
  void unload(const std::string& scenario);

  /// Game thread, with `record`. An event log that renders to the samples so far.
  std::string recording() const;
  /// Any thread but the audio thread, with `stream_log`. The whole lines that such a log has gained since the
  /// last call. Add them to a file, and that renders to what had been played, even after a crash.
  std::string take_log();
  /// Game thread. The state of the music, for `Options::save`.
  std::string save() const;
  /// The scenario that a save needs, as it was named. A damaged save is an error.
  static std::string scenario_of(std::string_view save);

  /// Any thread. The earliest time that the composer has not yet passed.
  double now() const;

  /// Audio thread. Fills `samples` with left and right in turn, and calls the listeners. It never allocates,
  /// locks or waits. Before `start` it gives silence, and no time passes.
  void render(float* samples, int frames) noexcept;
  /// The same for rendering faster than real time: it first waits for the composer.
  void render_offline(float* samples, int frames);
  /// These two take a block for each of `Options::buses`, and leave in `samples` only what is in none of
  /// them. All the blocks add up to the mix.
  void render(float* samples, float* const* buses, int frames) noexcept;
  void render_offline(float* samples, float* const* buses, int frames);

  /// Any thread but the audio thread.
  Status status() const;

  // Any thread but the audio thread, which these never hold up. They tell of what is being heard, and not of
  // what has been composed ahead.
  ScoreInfo score() const;
  Position position() const;
  /// With its glide. A name that the score lacks is an error.
  double parameter(std::string_view name) const;
  /// Of each layer and bus, and last of the whole mix, since the last call. The first call starts the meters,
  /// and gives none.
  std::vector<StripMeter> take_meters();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Tells a game of a MIDI file's beats and markers, in step with audio that the game plays. Use it from one
/// thread at a time. docs/programming/radar.md explains tracks and payloads.
class CROSSTOWN_API SongPlayer {
 public:
  struct Options {
    /// As for --tracks and --track.
    std::optional<std::string> tracks_file;
    std::vector<std::string> tracks;
    int sample_rate = 48000;
    std::function<void(const std::string&)> warn;
    /// As for an Engine.
    std::string bytes;
    FileReader read;
  };

  explicit SongPlayer(const std::string& path);
  SongPlayer(const std::string& path, const Options& options);
  SongPlayer(const SongPlayer&) = delete;
  SongPlayer& operator=(const SongPlayer&) = delete;
  ~SongPlayer();

  /// `name` is a track, a label, or "marker" for every marker. Not from a listener.
  void subscribe(std::string_view name, Listener listener);
  /// Calls the listeners for the next block. It never allocates, locks or waits.
  void advance(int frames) noexcept;
  bool has_finished() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace crosstown

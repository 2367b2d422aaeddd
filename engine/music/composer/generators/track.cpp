// Plays a track of the scenario's cue, with its controllers, in whichever of its bars the section takes.
#include "composer/midi_cue.hpp"
#include "composer/note_player.hpp"
#include "instruments/general_midi.hpp"

namespace crosstown::composer {

namespace {

struct TrackSettings : Touch {
  TrackSettings() { humanise = {}; }

  std::string track;
  std::optional<int> channel;
  theory::Semitones transpose = 0;
  bool drums = false;

  void keys(auto& key) {
    Touch::keys(key);
    key("track", track, "The track's name, or its number from 1.");
    key("channel", channel, "Its MIDI channel. With none, it is all of the track's.", Range{1, 16, "from 1"});
    key("transpose", transpose, "How far to move its notes.", Range{-48, 48, "semitones"});
    key("drums", drums, "Whether built-in drums stand in for its General MIDI keys, in place of its sound.");
  }
};

class CueTrack final : public Generator<TrackSettings> {
 public:
  explicit CueTrack(const LayerContext& context) : Generator(context), player_(context) {
    clock_.plan_every_bar([this] { schedule_bar(); });
  }

  void on_settings(score::MixMove /*move*/) override { player_.let_go_if_disabled(settings_); }

  void keep(State& state) override {
    std::vector<std::pair<int, int>> parts =
        mapped(parts_, [](const MidiCue::Part* part) { return std::pair(part->track, part->channel); });
    state("player parts last_bar", player_, parts, last_bar_);
    if (!state.loads() || !form_.settings().cue) return;
    for (const MidiCue::Part& part : form_.settings().cue->parts()) {
      if (std::ranges::count(parts, std::pair(part.track, part.channel)) > 0) parts_.push_back(&part);
    }
  }

 private:
  using Parts = std::vector<const MidiCue::Part*>;

  // A note rings on over a marker, unless the music jumps there.
  void schedule_bar() {
    const composer::Settings& music = form_.settings();
    const Bar* const bar = music.cue_bars ? &bar_of_cue(music, form_.place().bar_in_section) : nullptr;
    const std::int64_t number = bar != nullptr ? bar->number : 0;
    if (std::exchange(last_bar_, number) + (clock_.is_on_bar_line() ? 1 : 0) != number)
      player_.let_go(score::ReleaseReason::replaced);
    const auto parts = bar != nullptr ? music.cue->parts_of(settings_.track, settings_.channel) : Parts();
    if (const Parts before = std::exchange(parts_, parts); before != parts) rest_controllers(before);
    const auto tick_of = [&](BeatTicks written) { return clock_.bar().start + (written - bar->start); };
    for (const MidiCue::Part* part : parts) {
      for (const theory::PhraseControl& control :
           part->controls->between(bar->start + (clock_.now() - clock_.bar().start), bar->end()))
        at(tick_of(control.at), one_beat, move_(part->channel, control));
    }
    for (const MidiCue::Part* part : parts) {
      for (auto note = std::ranges::lower_bound(part->notes, bar->start, {}, &MidiCue::Note::start);
           note != part->notes.end() && note->start < bar->end(); ++note)
        at(tick_of(note->start), one_beat, play_(part->channel, *note));
    }
  }

  void rest_controllers(const Parts& parts) {
    for (const MidiCue::Part* part : parts) {
      for (const theory::Controller which : part->controls->controllers())
        player_.move({{}, which}, settings_, part->channel - 1);
    }
  }

  void play(int channel, const MidiCue::Note& written) {
    constexpr Micros shortest = seconds(0.01);
    if (!settings_.enabled || voices_.is_taken(*layer_) || !form_.settings().cue) return;
    const composer::Settings& music = form_.settings();
    const Micros length =
        scaled(std::max(written.length, shortest), music.cue->usual_tempo().bpm() / music.tempo.bpm());
    Touch touch = static_cast<const Touch&>(settings_);
    const instruments::DrumStandIn drum = instruments::stand_in_for_drum(written.pitch);
    if (settings_.drums) touch.sound = drum.sound;
    score::Note note = player_.note_for(touch, {written.pitch + settings_.transpose, clock_.ticks(length),
                                                settings_.velocity / Touch{}.velocity, written.velocity});
    note.is_written = true;
    note.grid.reset();
    note.part = channel - 1;
    if (settings_.drums) {
      note.length = std::max(*note.length, clock_.frames(seconds(0.25)));
      note.drum_key = written.pitch;
      note.cents = drum.cents;
      note.gain *= drum.gain;
      note.pan = std::clamp(note.pan + drum.pan, -1.0, 1.0);
    }
    player_.play(note);
  }

  NotePlayer player_;
  Parts parts_;
  std::int64_t last_bar_ = 0;
  Action<int, MidiCue::Note> play_{clock_, "play", this, &CueTrack::play};
  Action<int, theory::PhraseControl> move_{clock_, "move",
                                           [this](int channel, const theory::PhraseControl& control) {
                                             player_.move(control, settings_, channel - 1);
                                           }};
};

}  // namespace

LayerSettings generators::track() {
  return LayerSettings::of<CueTrack>(
      "Plays a track of the scenario's cue. A new layer has this generator if it is given a track.",
      {.generator = "track",
       .voices = {.priority = 6, .crowding = score::Crowding::self_limited},
       .reverb = percent(20),
       .bearing = {.sets_register = true, .sets_groove = true},
       .look = {.height = 56, .reason = "written in the cue"}});
}

}  // namespace crosstown::composer

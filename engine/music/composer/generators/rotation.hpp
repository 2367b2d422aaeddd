// The keys of a layer that plays phrases, and whose turn it is in each bar.
#pragma once

#include <fmt/format.h>

#include "composer/variations.hpp"

namespace crosstown::composer {

struct PhraseSettings : Touch {
  std::vector<NameInUse> phrases;
  std::optional<int> every;
  int from_bar = 1;
  Share freedom;
  Development development = Development::phrases;
  Fit fit = Fit::none;
  theory::Semitones transpose = 0;
  std::optional<theory::PitchRange> range;

  void keys(auto& key) {
    Touch::keys(key);
    key("phrases", phrases, "The phrases to play, in turn.");
    key("every", every,
        "The time from the start of one phrase to the next. With none, each follows the last.",
        Range{1, 1024, "bars"});
    key("from_bar", from_bar, "The bar in which the first begins.", Range{1, 1024, "from 1"});
    key("freedom", freedom, "How far it may develop them. 0 plays them as written, and 1 is free.",
        any_share);
    key("development", development,
        "Whether each variation is a new question and answer, or is the last with a few bars changed.");
    key("fit", fit, "How far a plain statement gives way to the harmony.");
    key("transpose", transpose, "How far to move them.", Range{-48, 48, "semitones"});
    key("range", range,
        "The notes that the instrument has, such as G3..E6. Variations keep within it, and lint checks the "
        "phrases.");
  }
};

struct MelodySettings : PhraseSettings {
  MelodySettings() { freedom = percent(50); }
};

/// A layer's phrases, laid end to end over bars of one metre.
struct Rotation {
  /// A phrase's turn, and how far into it a bar lies.
  struct Turn {
    SharedPhrase phrase;
    std::int64_t bar;
  };

  const PhraseSettings& keys;
  Meter meter;
  std::vector<SharedPhrase> phrases;

  /// Each of its bars starts on a bar line, and so keeps its chord. But one that must be played as written,
  /// and has longer bars, runs straight on and loses no note.
  BeatTicks taken_a_bar(const theory::Phrase& phrase) const {
    const BeatTicks written = phrase.bar_length.value_or(meter.length());
    return keys.freedom > Share{} ? written : std::min(meter.length(), written);
  }

  std::int64_t bars_of(const theory::Phrase& phrase) const {
    return keys.every ? *keys.every : round_up(phrase.length, taken_a_bar(phrase)) / taken_a_bar(phrase);
  }

  /// The same for two rotations that play the same, and empty for one that plays nothing.
  std::string material() const {
    std::string text;
    for (const SharedPhrase& phrase : phrases)
      text += fmt::format("{} {} {};", phrase->name, phrase->fingerprint, bars_of(*phrase));
    return text;
  }

  /// `bar` counts from 0. It is empty before the first phrase begins.
  std::optional<Turn> turn_at(std::int64_t bar) const {
    bar -= keys.from_bar - 1;
    if (phrases.empty() || bar < 0) return std::nullopt;
    std::int64_t lap = 0;
    for (const SharedPhrase& phrase : phrases) lap += bars_of(*phrase);
    auto phrase = phrases.begin();
    for (bar %= std::max<std::int64_t>(1, lap); bar >= bars_of(**phrase); ++phrase) bar -= bars_of(**phrase);
    return Turn{*phrase, bar};
  }
};

}  // namespace crosstown::composer

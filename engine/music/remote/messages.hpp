// What a game and the editor of its score say to each other.
#pragma once

#include <bit>
#include <cmath>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "remote/channel.hpp"

namespace crosstown::remote {

/// The game's first message.
struct Welcome {
  static constexpr Kind kind = Kind::welcome;
  std::int64_t most_edit_bytes = 0;

  void fields(auto& field) { field(most_edit_bytes); }
};

/// A scenario and all that it reads.
struct Edit {
  static constexpr Kind kind = Kind::edit;
  struct File {
    std::string path;
    /// It is as it was in the last edit on this connection, so its bytes are left out.
    bool is_unchanged = false;
    std::string bytes;

    void fields(auto& field) { field(path, is_unchanged, bytes); }
  };
  std::string scenario;
  std::vector<File> files;

  void fields(auto& field) { field(scenario, files); }
};

/// The answer to each edit.
struct Verdict {
  static constexpr Kind kind = Kind::verdict;
  /// Empty if the game has taken it.
  std::string mistake;

  void fields(auto& field) { field(mistake); }
};

struct Command {
  static constexpr Kind kind = Kind::command;
  /// The type of an event: parameter, signal, section, or set for a mute or a solo.
  std::string type;
  std::string name;
  double value = 0;

  void fields(auto& field) { field(type, name, value); }
};

/// The answer to a command that the game could not follow.
struct Refusal {
  static constexpr Kind kind = Kind::refusal;
  std::string reason;

  void fields(auto& field) { field(reason); }
};

/// Asks for a report.
struct Question {
  static constexpr Kind kind = Kind::question;

  void fields(auto& /*field*/) {}
};

/// What is being heard in the game.
struct Report {
  static constexpr Kind kind = Kind::report;
  /// Since the last report.
  struct Meter {
    std::string name;
    double peak = 0;
    /// In decibels.
    double reduction = 0;

    void fields(auto& field) { field(name, peak, reduction); }
  };
  struct Parameter {
    std::string name;
    double low = 0;
    double high = 0;
    double value = 0;

    void fields(auto& field) { field(name, low, high, value); }
  };

  std::string scenario;
  double seconds = 0;
  std::int64_t bar = 1;
  int beat = 1;
  int numerator = 4;
  int denominator = 4;
  double bpm = 0;
  std::string chord;
  std::string section;
  int voices = 0;
  bool is_paused = false;
  bool has_finished = false;
  bool has_failed = false;
  std::vector<Meter> meters;
  /// The layers, and then the buses.
  std::vector<std::string> strips;
  std::vector<Parameter> parameters;
  std::vector<std::string> signals;
  std::vector<std::string> sections;

  void fields(auto& field) {
    field(scenario, seconds, bar, beat, numerator, denominator, bpm, chord, section, voices, is_paused,
          has_finished, has_failed, meters, strips, parameters, signals, sections);
  }
};

// A number takes eight bytes, with the lowest first. Text and lists begin with their length.

inline constexpr int number_bytes = 8;

struct BodyWriter {
  void operator()(auto&... values) { (put(values), ...); }

  void put(std::integral auto number) {
    for (int index = 0; index < number_bytes; ++index)
      bytes += static_cast<char>(static_cast<std::int64_t>(number) >> 8 * index);
  }
  void put(double number) { put(std::bit_cast<std::int64_t>(std::isfinite(number) ? number : 0.0)); }
  void put(std::string& text) {
    put(text.size());
    bytes += text;
  }
  template <class Item>
  void put(std::vector<Item>& list) {
    put(list.size());
    for (Item& item : list) put(item);
  }
  template <class Record>
  requires std::is_class_v<Record>
  void put(Record& record) { record.fields(*this); }

  std::string bytes;
};

struct BodyReader {
  void operator()(auto&... values) { (get(values), ...); }

  template <std::integral Number>
  void get(Number& number) {
    number = static_cast<Number>(bytes.little_endian(number_bytes));
  }
  void get(double& number) {
    number = std::bit_cast<double>(bytes.little_endian(number_bytes));
    if (!std::isfinite(number)) fail("a message holds a number that is not finite");
  }
  void get(std::string& text) { text = bytes.take(length(bytes.rest().size())); }
  template <class Item>
  void get(std::vector<Item>& list) {
    constexpr std::size_t most_items = 1 << 18;
    for (std::size_t left = length(most_items); left > 0; --left) get(list.emplace_back());
  }
  template <class Record>
  requires std::is_class_v<Record>
  void get(Record& record) { record.fields(*this); }

  std::size_t length(std::size_t most) {
    const std::int64_t count = bytes.little_endian(number_bytes);
    if (count < 0 || std::cmp_greater(count, most))
      fail("a message holds a length past the limit of {}", most);
    return static_cast<std::size_t>(count);
  }

  ByteReader bytes;
};

template <class Content>
Message message_of(Content content) {
  BodyWriter writer;
  content.fields(writer);
  return {Content::kind, std::move(writer.bytes)};
}

/// A damaged body is an Error.
template <class Content>
Content content_of(const Message& message) {
  BodyReader reader{ByteReader(message.body)};
  Content content;
  content.fields(reader);
  return content;
}

}  // namespace crosstown::remote

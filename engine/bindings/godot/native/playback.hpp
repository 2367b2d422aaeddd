// The two kinds of AudioStreamPlayback that Godot mixes, and how they become classes of Godot's.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bindings/godot/native/music.hpp"
#include "bindings/godot/native/variant.hpp"

namespace crosstown::godot {

/// What stands behind an object of either class.
struct Playback {
  GDExtensionObjectPtr object = nullptr;
  std::shared_ptr<Music> music;
  /// Only for a bus.
  std::optional<Music::Tap> tap;
};

using Arguments = std::span<const Variant>;

/// One that the add-on's scripts call. If it throws, the message is printed, and it gives an empty result.
struct Method {
  enum class Needs { nothing, playback, engine };

  const char* name;
  Needs needs;
  std::size_t argument_count;
  Variant::Type result;
  /// `music` is null if it needs nothing.
  Variant (*run)(const std::shared_ptr<Music>& music, Arguments arguments);
};

/// `methods` must last.
void add_classes(std::span<Method> methods);
/// Unless Godot still holds an object of one, as it does for a while when it quits.
void remove_classes();
/// From now on, they are neither removed nor added again.
void keep_classes();
Variant new_bus_playback(const std::shared_ptr<Music>& music, std::size_t bus);
/// Ends every engine's threads, and lets go of every script, before Godot takes away what those use.
void close_all_playbacks();

/// To Godot's output and its debugger. Any thread but the audio thread.
void report(const std::string& message, bool is_an_error, const std::string& file = "Crosstown",
            int line = 0);

}  // namespace crosstown::godot

// How a module declares its scenario keys, without knowing of YAML.
//
//   struct Horns {
//     bool enabled = true;
//     Micros rest = seconds(1);
//
//     void keys(auto& key) {
//       key("enabled", enabled);
//       key("rest", rest, Range{0, 60});
//     }
//   };
//
// A member's initial value is the key's default, and a member with keys of its own is a section.
#pragma once

namespace crosstown {

/// Both ends included, in the unit that a user types: seconds, beats, tiles or decibels.
struct Range {
  double low;
  double high;
};

}  // namespace crosstown

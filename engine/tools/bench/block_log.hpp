// When a scene's time went: to which block, and to which layers in each second.
#pragma once

#include "bench/results.hpp"

namespace crosstown::bench {

class BlockLog {
 public:
  explicit BlockLog(std::size_t layers) : pass_(layers) {}

  /// For each rack in one pass of the synth. A block may take several passes.
  void add_rack(int layer, double time_seconds, int voices);
  void end_pass(Frames block_start);
  /// Only whole blocks can be compared.
  void add_block(double time_seconds) { block_seconds_.push_back(time_seconds); }

  /// The runs have the same blocks, so a median leaves out what else the machine was doing.
  static std::vector<double> median_seconds(std::span<const BlockLog> runs);
  /// With a name for each layer.
  static std::vector<Moment::Layer> layers_around(Frames start, std::span<const BlockLog> runs,
                                                  std::span<const std::string> names);

 private:
  struct Work {
    double time_seconds = 0;
    int voices = 0;
  };

  /// By layer.
  std::vector<Work> pass_;
  /// By second and then by layer, with the most voices that it had.
  std::vector<std::vector<Work>> seconds_;
  std::vector<double> block_seconds_;
};

}  // namespace crosstown::bench

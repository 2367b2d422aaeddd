// Convolves one channel with a long response, a control period at a time and with no delay. The start of the
// response is cut into short blocks and the rest into longer ones, whose work is spread over their periods.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dsp/fft.hpp"

namespace crosstown::dsp {

/// A response that is ready for any number of convolvers.
struct Partitions {
  struct Stage {
    Fft fft;
    /// One for each block. Those of a stage that is longer than a period begin one block into the response.
    std::vector<std::vector<float>> spectra;
  };

  explicit Partitions(std::span<const float> response);

  std::vector<Stage> stages;
};

/// Real-time safe once it is built.
class Convolver {
 public:
  /// `response` must outlive it.
  explicit Convolver(const Partitions& response);

  /// Takes one period, and gives one.
  void process(const float* input, float* output);
  /// Passes over silence, and forgets whatever was still ringing.
  void skip(int periods);
  /// Goes back to how it was made.
  void reset();
  bool is_ringing() const { return now_ < quiet_from_; }

 private:
  class Stage {
   public:
    explicit Stage(const Partitions::Stage& response);

    /// `input` is null for silence.
    void process(std::int64_t now, const float* input, float* onto);
    void forget();
    /// How long it may sound after its last input, in periods.
    int memory() const { return (blocks_ + 3) * periods_; }

   private:
    void add_product_of(std::int64_t block, int age);
    void finish_block(std::int64_t block);

    const Partitions::Stage& response_;
    int frames_ = response_.fft.frames();
    int periods_;
    int blocks_ = static_cast<int>(response_.spectra.size());
    /// A ring of the last blocks of input. The latest turns into its spectrum when it is whole.
    std::vector<std::vector<float>> inputs_;
    std::vector<bool> has_sound_;
    std::vector<float> sum_;
    bool has_sum_ = false;
    std::vector<float> spare_;
    /// One block to give out, and then what it leaves over for the next.
    std::vector<float> output_;
  };

  std::vector<Stage> stages_;
  /// In periods.
  std::int64_t now_ = 0;
  std::int64_t quiet_from_ = 0;
};

}  // namespace crosstown::dsp

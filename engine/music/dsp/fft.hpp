// Turns convolution into multiplication, with the same bits on every CPU. Real-time safe once it is built.
//
// It takes a block of N frames as a polynomial modulo x^N - i. The product of two such blocks then has the
// first N frames of their convolution as its real part, and the rest as its imaginary part.
#pragma once

#include <vector>

namespace crosstown::dsp {

/// A spectrum is 2N floats: its real parts, and then its imaginary parts, in no order that has a meaning.
class Fft {
 public:
  /// A power of two, from 32 up.
  explicit Fft(int frames);

  int frames() const { return frames_; }
  /// Both work in place, and `spare` has room for one spectrum.
  void forward(float* values, float* spare) const;
  /// What comes out is N times too large.
  void backward(float* values, float* spare) const;

 private:
  int frames_;
  /// For each pass, what each half of a polynomial is turned by, laid out as a spectrum is.
  std::vector<std::vector<float>> turns_;
};

/// Adds the product of two spectra to a third.
void add_product(const float* a, const float* b, float* onto, int frames);

}  // namespace crosstown::dsp

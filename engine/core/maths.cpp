#include "core/maths.hpp"

#include <sleef.h>

namespace crosstown::maths {

// SLEEF's "cinz" functions are the ones it keeps bit-identical across CPUs without FMA.
double sin(double radians) { return Sleef_cinz_sind1_u10purec(radians); }
double cos(double radians) { return Sleef_cinz_cosd1_u10purec(radians); }
double exp(double power) { return Sleef_cinz_expd1_u10purec(power); }
double exp2(double power) { return Sleef_cinz_exp2d1_u10purec(power); }
double log2(double value) { return Sleef_cinz_log2d1_u10purec(value); }

double pow(double base, double power) { return Sleef_cinz_powd1_u10purec(base, power); }

}  // namespace crosstown::maths

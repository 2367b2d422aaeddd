// Finds the gain that brings a render to a loudness, by rendering it unheard.
#pragma once

#include "pipeline/render.hpp"

namespace crosstown::pipeline {

/// In decibels, rounded to a hundredth, since the meter's last digits depend on the CPU.
double gain_for_loudness(const RenderRequest& request, double lufs, const Observer& observer);

}  // namespace crosstown::pipeline

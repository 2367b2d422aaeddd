// The declarations of a scenario as a JSON Schema, from which an editor completes and checks a file.
#pragma once

#include <string>

namespace crosstown::editor {

std::string scenario_schema();

}  // namespace crosstown::editor

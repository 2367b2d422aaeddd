// A city's Lua script, behind the composer's hooks.
#pragma once

#include <memory>

#include "composer/script.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::script {

/// Any fault in the script, now or in a hook, is an Error with its file and line. `print` gets what the
/// script prints.
std::unique_ptr<composer::Script> load_script(const scenario::ScriptFile& file, Seed seed, const Warn& print);

/// Each hook, and each member of what hooks are handed.
std::vector<Declaration> api_declarations();

}  // namespace crosstown::script

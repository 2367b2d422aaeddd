// The declarations of the script API, as annotations for lua-language-server.
#pragma once

#include <string>

namespace crosstown::editor {

std::string script_annotations();

}  // namespace crosstown::editor

// The declarations as tables for people to read.
#pragma once

#include <string>

namespace crosstown::editor {

/// The manual's page of scenario keys, as Markdown.
std::string keys_page();
/// The same for what a script is handed.
std::string script_page();
/// A line for each key, with its dotted name and its help.
std::string key_list();

}  // namespace crosstown::editor

// `crosstown serve`, running in a folder, and curl to call it.
#pragma once

#include <sys/types.h>

#include <map>
#include <nlohmann/json.hpp>

#include "support/folder.hpp"

namespace crosstown {

class Server {
 public:
  struct Reply {
    int status = 0;
    /// By their names as the server spells them.
    std::map<std::string, std::string> headers;
    std::string body;

    nlohmann::json json() const { return nlohmann::json::parse(body); }
  };

  /// `words` are the command's, but for the port.
  Server(const Folder& folder, const std::string& words);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// `options` are curl's, as a shell reads them.
  Reply get(const std::string& path, const std::string& options = "") const;
  Reply post(const std::string& path, const nlohmann::json& body, const std::string& options = "") const;

 private:
  const Folder& folder_;
  pid_t process_ = 0;
  std::string address_;
};

}  // namespace crosstown

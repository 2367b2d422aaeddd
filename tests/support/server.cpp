#include "support/server.hpp"

#include <csignal>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace crosstown {

// The time limit ends a server whose test has crashed.
Server::Server(const Folder& folder, const std::string& words) : folder_(folder) {
  const Folder::Run run = folder.run(fmt::format(R"(timeout 600 crosstown serve --port 0 {} &>../said &
    echo $! >../server
    until grep -os 'http://.*/' ../said; do kill -0 $! || exit; sleep 0.01; done)",
                                                 words));
  if (run.status != 0) fail("the server did not start: {}", folder.read("../said"));
  process_ = std::stoi(folder.read("../server"));
  address_ = trimmed(run.output);
}

Server::~Server() { kill(process_, SIGTERM); }

Server::Reply Server::get(const std::string& path, const std::string& options) const {
  const Folder::Run run =
      folder_.run(fmt::format(": >../body; curl --disable --noproxy '*' --silent --show-error --dump-header "
                              "- --output ../body {} '{}{}'",
                              options, address_, path));
  if (run.status != 0) fail("{}", run.errors);
  Reply reply{.status = std::stoi(run.output.substr(run.output.find(' '))), .body = folder_.read("../body")};
  for (const std::string_view line : split(run.output, "\r\n")) {
    const std::size_t colon = line.find(": ");
    if (colon != std::string_view::npos) reply.headers.emplace(line.substr(0, colon), line.substr(colon + 2));
  }
  return reply;
}

Server::Reply Server::post(const std::string& path, const nlohmann::json& body,
                           const std::string& options) const {
  folder_.write("../post", body.dump());
  return get(path, "--json @../post " + options);
}

}  // namespace crosstown

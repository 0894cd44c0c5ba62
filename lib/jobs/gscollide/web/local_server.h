#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace groundwork::jobs {

struct Reply {
  int status = 200;
  std::string json = "{}";
};

// All that can be asked for. These are called on the server's threads. An Error that they throw becomes the reply.
struct Routes {
  std::function<std::optional<std::filesystem::path>(const std::string& route)> file;
  std::map<std::string, std::function<Reply()>> reads;
  std::map<std::string, std::function<Reply(const std::string& body)>> writes;
};

// Serves one page on 127.0.0.1. Requests must name this server as their Host, and as their Origin if they have one.
// Writes also need the token that is in the URL.
class LocalServer {
 public:
  // Throws kResource if it cannot have the port, which is as in ViewScene.
  LocalServer(std::optional<int> port, Routes routes);
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;
  // Waits for the requests that are under way.
  ~LocalServer();

  std::string url() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace groundwork::jobs

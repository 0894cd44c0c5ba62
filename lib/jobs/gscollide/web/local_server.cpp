#include "web/local_server.h"

#include <httplib.h>

#include <future>
#include <random>

#include "groundwork/containers/json.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/paths.h"

namespace groundwork::jobs {
namespace {

constexpr const char* kAddress = "127.0.0.1";
constexpr int kUsualPort = 8750;
constexpr std::size_t kLargestBodyBytes = 32 << 20;
// The splat renderer starts its workers and its WebAssembly from blobs, and glTF's pictures become blobs too.
constexpr const char* kPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self' blob: data:; "
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string new_token() {
  std::random_device entropy;
  std::string token;
  while (token.size() < 32) token += "0123456789abcdef"[entropy() % 16];
  return token;
}

// Takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= given[i] ^ secret[i];
  return differences == 0;
}

const char* type_of(const std::filesystem::path& file) {
  static const std::map<std::string, const char*> kTypes{
      {".html", "text/html; charset=utf-8"}, {".js", "text/javascript"},    {".css", "text/css"},
      {".json", "application/json"},         {".wasm", "application/wasm"}, {".txt", "text/plain; charset=utf-8"}};
  const auto type = kTypes.find(extension_of(file));
  return type != kTypes.end() ? type->second : "application/octet-stream";
}

// Through a provider, since httplib would spend seconds on compressing a plain body.
void send(httplib::Response& response, const char* type, std::string_view bytes,
          const std::shared_ptr<const void>& owner) {
  response.set_content_provider(bytes.size(), type,
                                [bytes, owner](std::size_t at, std::size_t size, httplib::DataSink& sink) {
                                  const std::string_view part = bytes.substr(std::min(at, bytes.size()), size);
                                  return !part.empty() && sink.write(part.data(), part.size());
                                });
}

void send(httplib::Response& response, const Reply& reply) {
  const auto json = std::make_shared<const std::string>(reply.json);
  response.status = reply.status;
  send(response, "application/json", *json, json);
}

Reply refusal(int status, const std::string& sentence) { return {status, "{\"error\":" + json_string(sentence) + "}"}; }

}  // namespace

class LocalServer::Impl {
 public:
  explicit Impl(std::optional<int> port) {
    // httplib's own options would let a second server share the port.
    server_.set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    port_ = port.value_or(kUsualPort);
    if (port_ != 0 && server_.bind_to_port(kAddress, port_)) return;
    if (port.value_or(0) == 0) port_ = server_.bind_to_any_port(kAddress);
    if (port.value_or(0) == 0 && port_ > 0) return;
    throw Error(ErrorKind::kResource, "cannot serve on port " + std::to_string(port.value_or(0)) +
                                          ", which may be in use; with `port` 0, any free one is taken")
        .about({"port"});
  }

  void start(Routes routes) {
    routes_ = std::move(routes);
    server_.set_payload_max_length(kLargestBodyBytes);
    server_.set_keep_alive_timeout(1);  // stopping waits this long for an idle browser
    server_.set_tcp_nodelay(true);
    server_.set_default_headers({{"Content-Security-Policy", kPolicy},
                                 {"Cross-Origin-Resource-Policy", "same-origin"},
                                 {"X-Content-Type-Options", "nosniff"},
                                 {"Referrer-Policy", "same-origin"},
                                 {"Cache-Control", "no-store"}});
    const auto handler = [this](const httplib::Request& request, httplib::Response& response) {
      try {
        answer(request, response);
      } catch (const Error& error) {
        send(response, refusal(error.kind() == ErrorKind::kResource ? 500 : 400, error.what()));
      }
    };
    server_.Get(".*", handler).Post(".*", handler);
    listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
    // A stop before this would be missed.
    while (!server_.is_running() && listening_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
  }

  void stop() {
    server_.stop();
    listening_.wait();
  }

  std::string url() const {
    return "http://" + std::string(kAddress) + ":" + std::to_string(port_) + "/?token=" + token_;
  }

 private:
  bool is_own_host(const std::string& host) const {
    const std::string port = port_ == 80 ? "" : ":" + std::to_string(port_);
    return host == kAddress + port || host == "localhost" + port;
  }

  void answer(const httplib::Request& request, httplib::Response& response) const {
    const std::string host = to_lower(request.get_header_value("Host"));
    if (!is_own_host(host) || (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host))
      return send(response, refusal(403, "This server answers only its own page."));
    if (request.method == "POST") {
      if (!is_same_secret(request.get_header_value("X-Groundwork-Token"), token_))
        return send(response, refusal(403, "To change anything, open the whole address that gscollide view printed."));
      if (const auto write = routes_.writes.find(request.path); write != routes_.writes.end())
        return send(response, write->second(request.body));
    } else if (const auto read = routes_.reads.find(request.path); read != routes_.reads.end()) {
      return send(response, read->second());
    } else if (const auto path = routes_.file(request.path)) {
      const auto file = std::make_shared<const InputFile>(*path);
      return send(response, type_of(*path), file->bytes(), file);
    }
    send(response, refusal(404, "There is no such page."));
  }

  httplib::Server server_;
  Routes routes_;
  int port_ = 0;
  const std::string token_ = new_token();
  std::future<void> listening_;
};

LocalServer::LocalServer(std::optional<int> port, Routes routes) : impl_(std::make_unique<Impl>(port)) {
  impl_->start(std::move(routes));
}

LocalServer::~LocalServer() { impl_->stop(); }

std::string LocalServer::url() const { return impl_->url(); }

}  // namespace groundwork::jobs

#include "Browser.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <chrono>
#include <csignal>
#include <netinet/in.h>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace objclayout::test {

/// Returns as soon as \p IsDone does. The limit only ends a test that has
/// failed.
static bool waitFor(function_ref<bool()> IsDone) {
  using namespace std::chrono;
  const auto Limit = steady_clock::now() + seconds(30);
  while (!IsDone()) {
    if (steady_clock::now() > Limit)
      return false;
    std::this_thread::sleep_for(milliseconds(50));
  }
  return true;
}

static std::string freePort() {
  sockaddr_in Local{};
  Local.sin_family = AF_INET;
  Local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t Size = sizeof Local;
  auto *Generic = reinterpret_cast<sockaddr *>(&Local);
  const int Socket = socket(AF_INET, SOCK_STREAM, 0);
  if (Socket < 0)
    return "";
  EXPECT_EQ(bind(Socket, Generic, Size), 0);
  getsockname(Socket, Generic, &Size);
  close(Socket);
  return std::to_string(ntohs(Local.sin_port));
}

static json::Object capabilities(Engine Kind, const Workspace &Dir) {
  if (Kind == Engine::WebKit)
    return {};
  return json::Object{
      {"goog:chromeOptions",
       json::Object{
           {"binary", browserPath()},
           {"args",
            {"--headless", "--no-sandbox", "--disable-gpu",
             "--disable-background-networking", "--window-size=1400,1000",
             "--user-data-dir=" + Dir.path("profile")}}}}};
}

Browser::Browser(Engine Kind) {
  const std::string Port = freePort();
  Address = "http://127.0.0.1:" + Port;
  // WebKit needs a display. A process group lets one signal end them all.
  const std::string Script =
      "exec >log 2>&1; set -m; HOME=$PWD " +
      std::string(
          Kind == Engine::WebKit
              ? "xvfb-run -a -s '-screen 0 1400x1000x24' WebKitWebDriver"
              : "chromedriver") +
      " --port=" + Port + " & trap 'kill -- -$!' TERM; wait; wait";
  Driver = sys::ExecuteNoWait(
      "/bin/bash", {"bash", "-c", "cd \"$0\"; " + Script, Dir.root()},
      std::nullopt);
  if (!waitFor(
          [&] { return request("GET", "/status", nullptr).Status == 0; })) {
    ADD_FAILURE() << "the driver did not start\n" << Dir.read("log");
    return;
  }
  const json::Value Opened = post(
      "/session", {{"capabilities",
                    json::Object{{"alwaysMatch", capabilities(Kind, Dir)}}}});
  if (const json::Object *Fields = Opened.getAsObject())
    if (std::optional<StringRef> Id = Fields->getString("sessionId"))
      Session = "/session/" + Id->str();
}

Browser::~Browser() {
  if (isRunning())
    request("DELETE", Session, nullptr);
  if (Driver.Pid > 0 && kill(Driver.Pid, SIGTERM) == 0)
    sys::Wait(Driver, std::nullopt);
}

Result Browser::request(StringRef Method, const std::string &Path,
                        const json::Value &Body) {
  std::vector<std::string> Command = {"curl", "-s",         "--noproxy",
                                      "*",    "--max-time", "120",
                                      "-X",   Method.str(), Address + Path};
  if (Method == "POST")
    Command.insert(Command.end(), {"-H", "Content-Type: application/json",
                                   "--data-raw", formatv("{0}", Body)});
  return Dir.exec(Command);
}

json::Value Browser::post(const std::string &Path,
                          std::initializer_list<json::Object::KV> Body) {
  const Result Reply = request("POST", Session + Path, json::Object(Body));
  json::Value Value = Reply.json()["value"];
  if (const json::Object *Fields = Value.getAsObject())
    EXPECT_FALSE(Fields->get("error")) << Path << ": " << Reply.Out;
  return Value;
}

void Browser::go(const std::string &Url) { post("/url", {{"url", Url}}); }
void Browser::back() { post("/back", {}); }
void Browser::enterFrame() { post("/frame", {{"id", 0}}); }
void Browser::leaveFrame() { post("/frame", {{"id", nullptr}}); }

std::string Browser::find(const std::string &Path) {
  const json::Value Reference =
      post("/element", {{"using", "xpath"}, {"value", Path}});
  const json::Object *Fields = Reference.getAsObject();
  const std::optional<StringRef> Id =
      Fields ? Fields->getString("element-6066-11e4-a52e-4f735466cecf")
             : std::nullopt;
  EXPECT_TRUE(Id) << Path;
  return "/element/" + Id.value_or("none").str();
}

void Browser::click(const std::string &Path) {
  post(find(Path) + "/click", {});
}

void Browser::type(const std::string &Path, const std::string &Keys) {
  post(find(Path) + "/value", {{"text", Keys}});
}

std::string Browser::evaluate(const std::string &Expression) {
  return post("/execute/sync", {{"script", "return String(" + Expression + ")"},
                                {"args", json::Array()}})
      .getAsString()
      .value_or("")
      .str();
}

std::string Browser::await(const std::string &Expression,
                           const std::string &Expected) {
  std::string Value;
  waitFor([&] {
    Value = evaluate(Expression);
    return Value == Expected || testing::Test::HasFailure();
  });
  return Value;
}

} // namespace objclayout::test

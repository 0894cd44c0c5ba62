#include "common/junit.h"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <sstream>

#include "groundwork/core/files.h"

namespace groundwork::cli {
namespace {
using Outcome = CheckCase::Outcome;

// XML holds only UTF-8, and few control characters, even escaped.
std::string printable(const std::string& bytes) {
  std::string text = Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return text;
}

std::string subject_of(const Command& command) {
  std::string subject;
  for (const Command::Given& given : command.given()) {
    if (!given.name.starts_with('-')) subject.append(subject.empty() ? "" : " ").append(given.value);
  }
  return subject;
}

}  // namespace

void write_junit(const std::filesystem::path& path, const Command& command, const Console& console, int exit_code) {
  std::vector<CheckCase> cases = console.cases();
  const auto count = [&cases](Outcome outcome) {
    return std::count_if(cases.begin(), cases.end(), [outcome](const CheckCase& c) { return c.outcome == outcome; });
  };
  if (cases.empty() || (exit_code != kDone && count(Outcome::kPassed) == std::ssize(cases))) {
    const Outcome outcome = exit_code == kDone          ? Outcome::kPassed
                            : exit_code == kCheckFailed ? Outcome::kFailed
                                                        : Outcome::kError;
    cases.push_back({subject_of(command), outcome, console.transcript()});
  }
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = printable(command.name() + " " + subject_of(command)).c_str();
  suite.append_attribute("tests") = cases.size();
  suite.append_attribute("failures") = count(Outcome::kFailed);
  suite.append_attribute("errors") = count(Outcome::kError);
  for (const auto& [name, outcome, message] : cases) {
    pugi::xml_node node = suite.append_child("testcase");
    node.append_attribute("classname") = command.name().c_str();
    node.append_attribute("name") = printable(name).c_str();
    if (outcome == Outcome::kPassed) continue;
    pugi::xml_node fault = node.append_child(outcome == Outcome::kFailed ? "failure" : "error");
    fault.append_attribute("message") = printable(message.substr(0, message.find('\n'))).c_str();
    fault.text() = printable(message).c_str();
  }
  suite.append_child("system-out").text() = printable(console.transcript()).c_str();
  std::ostringstream text;
  document.save(text, "  ");
  write_file(path, text.str());
}

}  // namespace groundwork::cli

#include "common/junit.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

#include "groundwork/build/ownership.h"
#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"

namespace groundwork::cli {
namespace {
using jobs::CheckCase;
using jobs::Status;

// XML holds only UTF-8, and few control characters, even escaped.
std::string printable(const std::string& bytes) {
  std::string text = JsonValue::parse(json_string(bytes), {}).string();
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return text;
}

constexpr std::string_view kSealStart = "<!-- Groundwork ";

std::string seal_of(std::string_view xml) { return std::string(kSealStart) + Hasher().add(xml).hex() + " -->\n"; }

// The first release left no seal, so its reports are known by how they start and end.
bool is_own_report(const std::filesystem::path& path) {
  const InputFile file(path);
  const std::string_view bytes = file.bytes();
  if (const std::size_t at = bytes.rfind(kSealStart); at != std::string_view::npos)
    return bytes.substr(at) == seal_of(bytes.substr(0, at));
  const auto is_from = [&](const std::string& program) {
    return bytes.starts_with("<?xml version=\"1.0\"?>\n<testsuites>\n  <testsuite name=\"" + program + " ");
  };
  return bytes.ends_with("</testsuites>\n") &&
         (is_from("gscollide") || is_from("lci-pack") || is_from("lodchain") || is_from("tileworld"));
}

}  // namespace

void claim_junit(const std::filesystem::path& path, bool overwrite_edited) {
  build::claim(path, overwrite_edited, is_own_report);
}

void write_junit(const std::filesystem::path& path, const std::string& command, const std::string& subject,
                 const jobs::Report& report) {
  std::vector<CheckCase> cases = report.cases;
  const auto count = [&cases](Status status) -> std::size_t {
    return std::count_if(cases.begin(), cases.end(), [status](const CheckCase& c) { return c.status == status; });
  };
  if (cases.empty() || (report.status != Status::kDone && count(Status::kDone) == cases.size())) {
    cases.push_back({subject, report.status, report.text});
  }
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = printable(command + " " + subject).c_str();
  suite.append_attribute("tests") = cases.size();
  suite.append_attribute("failures") = count(Status::kCheckFailed);
  suite.append_attribute("errors") = cases.size() - count(Status::kDone) - count(Status::kCheckFailed);
  for (const auto& [name, status, message] : cases) {
    pugi::xml_node node = suite.append_child("testcase");
    node.append_attribute("classname") = command.c_str();
    node.append_attribute("name") = printable(name).c_str();
    if (status == Status::kDone) continue;
    pugi::xml_node fault = node.append_child(status == Status::kCheckFailed ? "failure" : "error");
    fault.append_attribute("message") = printable(message.substr(0, message.find('\n'))).c_str();
    fault.text() = printable(message).c_str();
  }
  suite.append_child("system-out").text() = printable(report.text).c_str();
  std::ostringstream text;
  document.save(text, "  ");
  write_file(path, text.str() + seal_of(text.str()));
}

}  // namespace groundwork::cli

#pragma once

#include <nlohmann/json.hpp>

#include <deque>

#include "common/command.h"
#include "groundwork/physics/body.h"

namespace groundwork::cli {

// --body, and a flag for each property. The flags amount to a second body file, which is applied after the first.
class BodyFlags {
 public:
  // --body, and the flags for channels and presets.
  void add_collision_flags(Command& command);
  // Those and all the others.
  void add_all_flags(Command& command);

  // Empty without --body.
  const std::filesystem::path& file() const { return file_; }
  // `properties`, with `file` applied unless it is empty, and then the flags. Throws kBadInput and kUsage.
  BodyProperties applied_to(BodyProperties properties, const std::filesystem::path& file) const;

 private:
  struct Switch {
    std::string key;
    bool on = false, off = false;
  };
  using Parse = std::function<Json(const std::string&)>;

  void add_switch(Command& command, const std::string& key, const std::string& help);
  void add_value(Command& command, const std::string& flag, const std::string& key, const std::string& value_name,
                 const std::string& help, const Parse& parse);
  std::string flag_for(const std::string& key) const;

  std::filesystem::path file_;
  Json values_ = Json::object();
  std::deque<Switch> switches_;
  std::vector<std::pair<std::string, std::string>> flags_by_key_;
};

}  // namespace groundwork::cli

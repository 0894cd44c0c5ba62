#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "set/rule_list.h"

namespace groundwork::tiles {
namespace {

using Kind = Rule::Kind;

[[noreturn]] void expected(const std::string& form, std::string_view text) {
  throw Error(ErrorKind::kUsage, "expected " + form + ", not " + quote(text));
}

// Moves what follows `word` from `text` to `rest`. False if the word is not there.
bool split_at(std::string& text, const std::string& word, std::string& rest) {
  const std::size_t at = text.find(word);
  if (at == std::string::npos) return false;
  rest = trimmed(std::string_view(text).substr(at + word.size()));
  text = std::string(trimmed(std::string_view(text).substr(0, at)));
  return true;
}

Bound bound_of(std::string_view text) {
  const bool is_percent = text.ends_with('%');
  const auto value = parse_number(text.substr(0, text.size() - is_percent));
  if (!value || *value < 0 || *value > (is_percent ? 100 : 1e15)) expected("a number from 0", text);
  return {*value, is_percent};
}

// Takes a number or a range off the end of the subject.
void take_range(Rule& rule, const std::string& form) {
  const std::size_t space = rule.subject.rfind(' ');
  if (space == std::string::npos) expected(form, rule.text);
  std::string least = rule.subject.substr(space + 1), most = least;
  rule.subject.resize(space);
  split_at(least, "..", most);
  if (least.empty() && most.empty()) expected(form, rule.text);
  rule.least = least.empty() ? Bound{} : bound_of(least);
  rule.most = most.empty() ? Bound{1e15} : bound_of(most);
  if (rule.least.is_percent == rule.most.is_percent && rule.least.value > rule.most.value)
    expected("the least before the most", rule.text);
}

bool read_relation(Rule& rule) {
  for (const auto& [words, kind] : {std::pair{" never next to ", Kind::kNeverNextTo},
                                    {" only next to ", Kind::kOnlyNextTo},
                                    {" may be next to ", Kind::kMayBeNextTo},
                                    {" next to ", Kind::kNextTo},
                                    {" faces ", Kind::kFaces},
                                    {" face ", Kind::kFaces}}) {
    if (!split_at(rule.subject, words, rule.object)) continue;
    rule.kind = kind;
    if (kind != Kind::kFaces && kind != Kind::kNextTo) split_at(rule.object, " across ", rule.across);
    return true;
  }
  return false;
}

bool read_statement(Rule& rule) {
  const auto starts = [&](const std::string& words, Kind kind) {
    if (!rule.subject.starts_with(words + " ")) return false;
    rule.subject.erase(0, words.size() + 1);
    rule.kind = kind;
    return true;
  };
  const auto split = [&](const std::string& word, const std::string& form) {
    if (!split_at(rule.subject, word, rule.object) || rule.subject.empty()) expected(form, rule.text);
  };
  if (starts("group", Kind::kGroup)) {
    split("=", "`group NAME = TILES`");
  } else if (starts("weight", Kind::kWeight)) {
    take_range(rule, "`weight TILES NUMBER`");
    if (rule.least.is_percent || rule.least.value != rule.most.value) expected("`weight TILES NUMBER`", rule.text);
  } else if (starts("socket", Kind::kSocket)) {
    split(" fits ", "`socket SOCKETS fits SOCKETS`");
  } else if (starts("scatter", Kind::kScatter)) {
    const std::string form = "`scatter PROPS on TILES 20%`";
    take_range(rule, form);
    if (!rule.least.is_percent || rule.least.value != rule.most.value) expected(form, rule.text);
    split(" on ", form);
  } else if (starts("count", Kind::kCount)) {
    take_range(rule, "`count TILES LEAST..MOST`");
  } else if (starts("layout", Kind::kLayout)) {
    if (rule.subject == "none") return true;
    split_at(rule.subject, " along ", rule.object);
    const std::string form = "`layout streets 2..5`, with streets, rooms or circuit and 1 to 1000 cells";
    take_range(rule, form);
    if ((rule.subject != "streets" && rule.subject != "rooms" && rule.subject != "circuit") || rule.least.value < 1 ||
        rule.most.value > 1000 || rule.least.is_percent || rule.most.is_percent) {
      expected(form, rule.text);
    }
  } else if (rule.subject == "connected" || rule.subject == "not connected") {
    rule.kind = Kind::kConnected;
  } else {
    return starts("never scatter", Kind::kNeverScatter) || starts("border", Kind::kBorder);
  }
  return true;
}

}  // namespace

std::optional<Rule> parse_rule(std::string_view line) {
  Rule rule;
  for (std::string_view word = take_word(line); !word.empty() && word[0] != '#'; word = take_word(line))
    rule.text.append(rule.text.empty() ? "" : " ").append(word);
  if (rule.text.empty()) return std::nullopt;
  rule.subject = rule.text;
  if (read_relation(rule) || read_statement(rule)) return rule;
  throw Error(ErrorKind::kUsage,
              quote(rule.text) +
                  " is no rule. A rule says `next to`, `never next to`, `only next to`, `may be next "
                  "to` or `faces`, or starts with group, weight, socket, scatter, never scatter, "
                  "count, border, connected or layout");
}

}  // namespace groundwork::tiles

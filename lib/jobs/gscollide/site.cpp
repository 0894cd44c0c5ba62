#include "site.h"

#include "groundwork/core/lists.h"
#include "scan_file.h"

namespace groundwork::jobs {
namespace {

// The scan need not exist: one that only links two others may have been deleted.
Path identity_of(const Path& scan) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(settings_file_of(scan), ignored), ignored);
}

struct Link {
  Path scan, identity;  // both are empty for the site, which a matrix without `aligned_to` leads to
  Transform from_start;
  ScanSettings settings = {};
};

// A scan, the one that it was aligned to, and so on, until that ends or comes round.
using Chain = std::vector<Link>;

Chain chain_from(const Path& start) {
  Chain chain{{start, identity_of(start), {}}};
  while (!chain.back().scan.empty()) {
    ScanSettings& settings = chain.back().settings;
    if (const Path file = settings_file_of(chain.back().scan); is_present(file))
      read_scan_file(JsonValue::read(file), Json::object(), settings);
    if (!settings.matrix) break;
    const Path next = settings.aligned_to.empty() ? Path() : identity_of(settings.aligned_to);
    if (std::ranges::count(chain, next, &Link::identity) > 0) break;
    chain.push_back({settings.aligned_to, next, *settings.matrix * chain.back().from_start});
  }
  return chain;
}

// Cuts both after the first scan that they share. Returns whether there is one.
bool end_where_they_meet(Chain& a, Chain& b) {
  for (auto link = a.begin(); link != a.end(); ++link) {
    const auto other = std::ranges::find(b, link->identity, &Link::identity);
    if (other == b.end()) continue;
    a.erase(link + 1, a.end());
    b.erase(other + 1, b.end());
    return true;
  }
  return false;
}

}  // namespace

bool share_settings(const Path& a, const Path& b) { return identity_of(a) == identity_of(b); }

bool is_part_of_site(const Path& other, const Path& scan) {
  if (!is_present(other) || share_settings(other, scan)) return false;
  Chain theirs = chain_from(other), own = chain_from(scan);
  return end_where_they_meet(theirs, own) && holds_scan(other);
}

Paths anchor_first(Paths inputs) {
  if (inputs.size() < 2) return inputs;
  const Chain chain = chain_from(inputs.front());
  if (chain.back().settings.matrix) return inputs;  // a ring has no anchor
  const Paths identities = mapped(inputs, identity_of);
  std::ptrdiff_t anchor = 0;
  for (const Link& link : chain) {
    const auto input = std::ranges::find(identities, link.identity);
    if (input != identities.end()) anchor = input - identities.begin();
  }
  std::rotate(inputs.begin(), inputs.begin() + anchor, inputs.begin() + anchor + 1);
  return inputs;
}

Site lay_out_site(const Paths& inputs, Log& log) {
  Site site;
  const std::vector<Chain> chains = mapped(inputs, chain_from);
  for (const Chain& chain : chains) {
    for (const Link& link : chain) {
      if (!link.scan.empty() && std::ranges::count(site.settings_files, settings_file_of(link.scan)) == 0)
        site.settings_files.push_back(settings_file_of(link.scan));
    }
  }
  if (std::ranges::all_of(chains, [](const Chain& chain) { return chain.size() == 1; })) return site;

  std::set<Path> guesses;
  site.placements.emplace_back();
  for (std::size_t i = 1; i < inputs.size(); ++i) {
    Chain own = chains[i], first = chains.front();
    const bool meet = end_where_they_meet(own, first);
    site.placements.push_back(first.back().from_start.inverse() * own.back().from_start);
    if (!meet && !own.back().scan.empty() && !first.back().scan.empty()) {
      log.warn("nothing says how " + own.back().scan.string() + " lies to " + first.back().scan.string() +
               ", so they are taken to share their coordinates; if they don't, run `gscollide align`, and have it "
               "save the settings");
    }
    if (site.placements.back() != Transform{})
      log.info("Placing " + inputs[i].string() + " in the coordinates of " + inputs.front().string());
    if (own.front().identity != first.front().identity && !own.front().settings.edit_files.empty())
      log.warn("the edits of " + inputs[i].string() + " are left out, since a site has only those of " +
               inputs.front().string());
    for (const Chain* chain : {&own, &first}) {
      for (auto link = chain->begin(); link + 1 != chain->end(); ++link) {
        if (link->settings.is_matrix_guessed) guesses.insert(settings_file_of(link->scan));
      }
    }
  }
  for (const Path& file : guesses)
    log.warn("the matrix in " + file.string() + " is a guess; if it is right, remove \"matrix_is_guess\" there");
  return site;
}

}  // namespace groundwork::jobs

#include "site.h"

#include "groundwork/jobs/steps.h"
#include "scan_file.h"

namespace groundwork::jobs {
namespace {

Path settings_file_of(const Path& scan) { return named_beside(scan, ".scan.json"); }

// The scan need not exist: one that only links two others may have been deleted.
Path identity_of(const Path& scan) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(settings_file_of(scan), ignored), ignored);
}

struct Link {
  Path scan, identity;  // both are empty for the site, which a matrix without `aligned_to` leads to
  Transform from_start;
};

// A scan, the one that it was aligned to, and so on, until that ends or comes round.
std::vector<Link> chain_from(const Path& start, Paths& settings_files) {
  std::vector<Link> chain{{start, identity_of(start), {}}};
  while (!chain.back().scan.empty()) {
    const Path file = settings_file_of(chain.back().scan);
    if (std::find(settings_files.begin(), settings_files.end(), file) == settings_files.end())
      settings_files.push_back(file);
    ScanSettings settings;
    if (is_present(file)) read_scan_file(JsonValue::read(file), Json::object(), settings);
    if (!settings.matrix) break;
    const Path next = settings.aligned_to.empty() ? Path() : identity_of(settings.aligned_to);
    if (std::any_of(chain.begin(), chain.end(), [&](const Link& link) { return link.identity == next; })) break;
    chain.push_back({settings.aligned_to, next, *settings.matrix * chain.back().from_start});
  }
  return chain;
}

// By way of the first scan that both chains hold.
std::optional<Transform> way_between(const std::vector<Link>& from, const std::vector<Link>& to) {
  for (const Link& link : from) {
    for (const Link& other : to) {
      if (link.identity == other.identity) return other.from_start.inverse() * link.from_start;
    }
  }
  return std::nullopt;
}

}  // namespace

bool share_settings(const Path& a, const Path& b) { return identity_of(a) == identity_of(b); }

Site lay_out_site(const Paths& inputs, Log& log) {
  Site site;
  std::vector<std::vector<Link>> chains;
  for (const Path& input : inputs) chains.push_back(chain_from(input, site.settings_files));
  if (std::all_of(chains.begin(), chains.end(), [](const auto& chain) { return chain.size() == 1; })) return site;

  const std::vector<Link>& first = chains.front();
  for (const std::vector<Link>& chain : chains) {
    const std::optional<Transform> way = way_between(chain, first);
    site.placements.push_back(way.value_or(first.back().from_start.inverse() * chain.back().from_start));
    const std::string name = chain.front().scan.string(), first_name = inputs.front().string();
    if (!way && !chain.back().scan.empty() && !first.back().scan.empty()) {
      log.warn("nothing says how " + name + " lies to " + first_name + ", so " + chain.back().scan.string() + " and " +
               first.back().scan.string() +
               " are taken to share their coordinates; if they don't, run `gscollide align` with --save-settings");
    } else if (site.placements.back() != Transform{}) {
      log.info("Placing " + name + " in the coordinates of " + first_name + ", as the settings say");
    }
  }
  return site;
}

}  // namespace groundwork::jobs

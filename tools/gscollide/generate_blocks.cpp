#include "generate_blocks.h"

#include "common/json_values.h"
#include "generate_memory.h"
#include "generate_report.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

constexpr Range kShardsRange{1, 10'000};

Shard shard_of(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw Error(ErrorKind::kUsage, "expected I/N, such as 1/4, not " + quote(text));
  const double count = number_in(text.substr(slash + 1), kShardsRange, true);
  return {static_cast<std::size_t>(number_in(text.substr(0, slash), {1, count}, true)),
          static_cast<std::size_t>(count)};
}

}  // namespace

void add_block_flags(Command& command, BlockFlags& flags) {
  command.option("--max-memory", "SIZE", "Work in blocks if the scene needs more, such as 800M or 3G (default 4G)",
                 [&flags](const std::string& text) { flags.max_memory_bytes = memory_of(text); });
  command.path("--work-dir", flags.work_folder, "The folder for unfinished blocks (default: <output>.blocks)");
  command.number("--plan", "N", flags.plan_for, kShardsRange, "Only read the scene, and lay out blocks for N shards");
  command.option("--shard", "I/N", "Only make the blocks of shard I of N, counted from 1",
                 [&flags](const std::string& text) { flags.shard = shard_of(text); });
  command.flag("--merge", flags.merge, "Join the blocks that the shards made; give it the same other flags");
}

Generator::Generator(const std::vector<fs::path>& inputs, const SplatReadSettings& reading,
                     const CollisionSettings& settings, const BlockFlags& flags, const fs::path& output,
                     const std::string& key, Console& console)
    : inputs_(inputs), reading_(reading), settings_(settings), flags_(flags), console_(console) {
  if (flags.plan_for.has_value() + flags.shard.has_value() + flags.merge > 1) {
    throw Error(ErrorKind::kUsage, "--plan, --shard and --merge are steps of their own: give one at a time");
  }
  // Shards must agree, whatever machines they run on.
  const bool is_shared = flags.stops_before_the_mesh() || flags.merge;
  blocks_ = {flags.max_memory_bytes.value_or(is_shared ? kDefaultMaxMemoryBytes : default_memory_here()),
             flags.shard ? flags.shard->count : flags.plan_for.value_or(1),
             flags.work_folder.empty() ? fs::path(output.string() + ".blocks") : flags.work_folder, key};
}

// The library sees splats, and can't name the file that they came from.
template <typename Work>
auto Generator::naming_the_input(const Work& work) const {
  try {
    return work();
  } catch (const Error& error) {
    // Only a lack of resources may pass, and make the work worth resuming.
    if (error.kind() != ErrorKind::kResource && !flags_.merge) remove_work();
    if (!error.file().empty()) throw;
    throw Error(error.kind(), error.cause(), inputs_.front());
  }
}

Report Generator::do_part() const {
  return naming_the_input([&] {
    BlockJob job(inputs_, reading_, settings_, blocks_);
    if (flags_.shard) {
      job.build(flags_.shard->number - 1, console_.progress());
    } else {
      job.plan(console_.progress());
    }
    const BlockCounts counts = job.counts();
    Json json{{"cached", false},
              {"work_dir", blocks_.folder.string()},
              {"blocks", counts.all},
              {"blocks_built", counts.built},
              {"blocks_resumed", counts.resumed}};
    add_seconds(job.stage_times(), json, console_);
    warn_if_over_budget();
    const std::string done =
        flags_.shard ? "Made " + with_commas(counts.built) + " and kept " + with_commas(counts.resumed) + " of the "
                     : "Planned ";
    return Report{json, done + with_commas(counts.all) + " blocks in " + blocks_.folder.string()};
  });
}

std::optional<Generated> Generator::in_one_piece() const {
  const bool must_be_whole = (settings_.start || !settings_.field_path.empty()) && !flags_.max_memory_bytes;
  if (!must_be_whole && !is_worth_reading_whole(blocks_.max_memory_bytes, inputs_, reading_)) return std::nullopt;
  if (!flags_.max_memory_bytes) keep_freed_memory();
  Stopwatch stopwatch;
  const SplatScene scene = read_splats(inputs_, reading_);
  const StageTime reading{"read", stopwatch.lap()};
  std::optional<Collision> collision =
      must_be_whole ? generate_collision(scene.splats, settings_, console_.progress())
                    : generate_collision_within(blocks_.max_memory_bytes, scene.splats, settings_, console_.progress());
  if (!collision) return std::nullopt;
  collision->stages.insert(collision->stages.begin(), reading);
  return Generated{{std::move(*collision), scene.splats.size(), scene.skipped}, {}};
}

Generated Generator::in_blocks() const {
  if (!flags_.max_memory_bytes && blocks_.max_memory_bytes < kDefaultMaxMemoryBytes) {
    console_.warn("this machine has little memory, so the mesh is made within " +
                  text_of_memory(blocks_.max_memory_bytes) + "; --max-memory gives the same bytes on every machine");
  }
  BlockJob job(inputs_, reading_, settings_, blocks_);
  if (!flags_.merge) job.build(0, console_.progress());
  Generated result{job.merge(console_.progress()), job.counts()};
  if (result.thinned_by > 1) {
    console_.warn("an object can't be cut into blocks, so one splat in " + with_commas(result.thinned_by) +
                  " was used; a larger --max-memory uses more");
  }
  return result;
}

Generated Generator::generate() const {
  return naming_the_input([&] {
    Stopwatch stopwatch;
    std::optional<Generated> result = flags_.merge ? std::nullopt : in_one_piece();
    if (!result) {
      const StageTime trying{"estimate", stopwatch.lap()};
      result = in_blocks();
      result->stages.insert(result->stages.begin(), trying);
    }
    warn_if_over_budget();
    return std::move(*result);
  });
}

void Generator::warn_if_over_budget() const {
  if (!flags_.max_memory_bytes || peak_memory_bytes() <= *flags_.max_memory_bytes) return;
  console_.warn("this took " + text_of_memory(peak_memory_bytes()) +
                ", which is over --max-memory: a compressed input file, and the merged mesh, must each fit as a whole");
}

}  // namespace groundwork::cli

// How `generate` gets its mesh: in one piece if the scene fits, else in blocks, in one run or in several.
#pragma once

#include "common/build_step.h"
#include "groundwork/collide/blocks.h"

namespace groundwork::cli {

struct Shard {
  std::size_t number = 1, count = 1;
};

struct BlockFlags {
  std::optional<std::uint64_t> max_memory_bytes;
  std::filesystem::path work_folder;
  std::optional<std::size_t> plan_for;  // shards
  std::optional<Shard> shard;
  bool merge = false;

  bool stops_before_the_mesh() const { return plan_for || shard; }
  // For the cache key. The machine's memory and the number of shards are not part of it.
  std::string fingerprint() const { return max_memory_bytes ? " " + std::to_string(*max_memory_bytes) : ""; }
};

void add_block_flags(Command& command, BlockFlags& flags);

struct Generated : MergedCollision {
  BlockCounts blocks;  // none for a scene in one piece
};

class Generator {
 public:
  // `key` stands for the inputs and the flags. Throws kUsage for flags that contradict each other.
  Generator(const std::vector<std::filesystem::path>& inputs, const SplatReadSettings& reading,
            const CollisionSettings& settings, const BlockFlags& flags, const std::filesystem::path& output,
            const std::string& key, Console& console);

  // For --plan and --shard.
  Report do_part() const;
  Generated generate() const;
  // Once the output is in place.
  void remove_work() const { remove_block_files(blocks_.folder); }

 private:
  std::optional<Generated> in_one_piece() const;
  Generated in_blocks() const;
  void warn_if_over_budget() const;
  template <typename Work>
  auto naming_the_input(const Work& work) const;

  const std::vector<std::filesystem::path>& inputs_;
  const SplatReadSettings& reading_;
  const CollisionSettings& settings_;
  const BlockFlags& flags_;
  BlockSettings blocks_;
  Console& console_;
};

}  // namespace groundwork::cli

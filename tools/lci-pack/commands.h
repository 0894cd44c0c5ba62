#pragma once

#include "common/command.h"

namespace groundwork::cli {

void add_split(Program& program);
void add_info(Program& program);
void add_verify(Program& program);
void add_unpack(Program& program);
void add_merge(Program& program);
void add_clip(Program& program);
void add_query(Program& program);
void add_simulate(Program& program);

}  // namespace groundwork::cli

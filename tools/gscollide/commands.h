#pragma once

#include "common/command.h"

namespace groundwork::cli {

void add_generate(Program& program);
void add_clip(Program& program);
void add_walk(Program& program);
void add_check(Program& program);
void add_preview(Program& program);
void add_info(Program& program);
void add_shapes(Program& program);
void add_probe(Program& program);
void add_drop(Program& program);
void add_responses(Program& program);

}  // namespace groundwork::cli

#pragma once

#include "common/command.h"

namespace groundwork::cli {

void add_build(Program& program);
void add_select(Program& program);
void add_preview(Program& program);

}  // namespace groundwork::cli

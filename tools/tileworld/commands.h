#pragma once

#include "common/command.h"

namespace groundwork::cli {

void add_import(Program& program);
void add_check(Program& program);
void add_bake(Program& program);
void add_generate(Program& program);
void add_verify(Program& program);

}  // namespace groundwork::cli

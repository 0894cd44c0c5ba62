#pragma once

#include "common/command.h"

namespace groundwork::cli {}  // namespace groundwork::cli

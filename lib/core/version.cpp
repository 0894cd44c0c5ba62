#include "groundwork/core/version.h"

namespace groundwork {

std::string_view version() { return GROUNDWORK_VERSION; }

}  // namespace groundwork

#include "groundwork/open3d/version.h"

#include <open3d/Open3DConfig.h>

extern "C" const groundwork::Open3dVersion groundwork_open3d_version = {OPEN3D_VERSION_MAJOR, OPEN3D_VERSION_MINOR};

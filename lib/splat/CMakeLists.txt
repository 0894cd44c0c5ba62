find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(SPLAT_CODECS REQUIRED IMPORTED_TARGET GLOBAL libdeflate libwebp libzip libzstd zlib)
groundwork_module(splat
  PUBLIC Groundwork::core
  PRIVATE Groundwork::cloud Groundwork::containers Groundwork::open3d Eigen3::Eigen PkgConfig::SPLAT_CODECS
          nlohmann_json::nlohmann_json TBB::tbb)

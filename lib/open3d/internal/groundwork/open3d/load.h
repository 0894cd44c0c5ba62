// The way to Open3D, which is loaded when it is first needed. Each source in lib/open3d/plugin/ defines one constant
// table of functions, as `extern "C" const Table symbol = {...}`. The table's type is declared in this folder, with
// plain types only, and names that symbol in its kSymbol.
#pragma once

namespace groundwork {

const void* open3d_symbol(const char* name);

// Throws kResource if Open3D is not installed, or was left out of the build.
template <class Table>
const Table& from_open3d() {
  return *static_cast<const Table*>(open3d_symbol(Table::kSymbol));
}

}  // namespace groundwork

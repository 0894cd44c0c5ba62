# cmake -DLIST=FILE -DOUTPUT=FILE -P HashSources.cmake defines source_hash() from the files that LIST names.
# Only their content counts: not their names, their order or their dates.
file(READ "${LIST}" sources)
string(STRIP "${sources}" sources)
set(hashes "")
foreach(source IN LISTS sources)
  file(SHA1 "${source}" hash)
  list(APPEND hashes ${hash})
endforeach()
list(SORT hashes)
string(SHA1 hash "${hashes}")
file(WRITE "${OUTPUT}" "#include \"groundwork/build/source_hash.h\"
std::string_view groundwork::build::source_hash() { return \"${hash}\"; }
")

# The release's CMake targets and functions. It fails if one is missing.
set(released_modules body_export check chunk_map chunks collide containers convex core drop image lod mesh model physics
                     rays render shapes splat tiles walk)
foreach(name IN LISTS released_modules ITEMS gscollide lci-pack lodchain tileworld)
  if(NOT TARGET Groundwork::${name})
    message(SEND_ERROR "The released target Groundwork::${name} is gone")
  endif()
endforeach()
foreach(name chunks collision lods shapes tile_bake tile_world)
  if(NOT COMMAND groundwork_add_${name})
    message(SEND_ERROR "The released function groundwork_add_${name} is gone")
  endif()
endforeach()

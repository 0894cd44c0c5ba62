groundwork_tool(gscollide Groundwork::jobs_gscollide nlohmann_json::nlohmann_json)
target_compile_definitions(gscollide PRIVATE GROUNDWORK_PAGES_FROM_BIN="../share/groundwork/web")

# The pages of `view` and `publish`. Without their libraries, those two commands say what is missing.
set(web ${PROJECT_SOURCE_DIR}/web)
set(pages ${PROJECT_BINARY_DIR}/share/groundwork/web)
find_program(GROUNDWORK_NODE node)
file(GLOB libraries CONFIGURE_DEPENDS ${web}/node_modules/.installed)
if(GROUNDWORK_NODE AND libraries)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/src/*)
  add_custom_command(OUTPUT ${pages}/view/page.js ${pages}/site/page.js
    COMMAND ${GROUNDWORK_NODE} ${web}/build.mjs ${pages}
    DEPENDS ${sources} ${libraries} ${web}/build.mjs COMMENT "Bundling the web pages" VERBATIM)
  add_custom_target(groundwork_pages DEPENDS ${pages}/view/page.js)
  add_dependencies(gscollide groundwork_pages)
  if(GROUNDWORK_INSTALL)
    install(DIRECTORY ${pages} DESTINATION share/groundwork)
  endif()
else()
  message(NOTICE "The web pages of `gscollide view` and `publish` are left out; `scripts/setup.sh web` installs what they need")
endif()

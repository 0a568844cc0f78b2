# Joins the HTML page with the style sheet and scripts that it names as @FILE@,
# into a string literal that TARGET can include as "HtmlPage.inc".

function(objclayout_embed_page target)
  set(folder ${PROJECT_SOURCE_DIR}/lib/report/html)
  file(GLOB parts RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.css ${folder}/*.js)
  foreach(part IN LISTS parts ITEMS page.html)
    file(READ ${folder}/${part} ${part})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${part})
  endforeach()
  string(CONFIGURE "${page.html}" page @ONLY)
  file(CONFIGURE OUTPUT html/HtmlPage.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/html)
endfunction()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Options structs rely on designated initialisers that leave members at their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(AKIN_WERROR)
  add_compile_options(-Werror)
endif()
if(AKIN_SANITIZE)
  add_compile_options(-fsanitize=${AKIN_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=${AKIN_SANITIZE})
endif()

# Sets `variable` to every source below the current folder.
macro(akin_sources variable)
  file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS *.cpp *.h)
endmacro()

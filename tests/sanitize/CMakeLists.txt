if(AKIN_SANITIZE)
  add_library(akin_shallow_binding OBJECT shallow_binding.cpp)
  target_link_libraries(akin_base INTERFACE $<TARGET_OBJECTS:akin_shallow_binding>)
endif()

# The decoder starts no thread of its own, and GLib's locks hide how libvips orders its threads.
if(AKIN_SANITIZE STREQUAL "thread")
  target_compile_options(akin_decoder PUBLIC -fno-sanitize=thread)
  target_link_options(akin_decoder PUBLIC -fno-sanitize=thread)
endif()

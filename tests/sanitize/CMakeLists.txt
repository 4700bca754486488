# The decoder starts no thread of its own, and GLib's locks hide how libvips orders its threads.
if(AKIN_SANITIZE STREQUAL "thread")
  target_compile_options(akin_decoder PUBLIC -fno-sanitize=thread)
  target_link_options(akin_decoder PUBLIC -fno-sanitize=thread)
endif()

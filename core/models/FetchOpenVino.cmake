# Debian and Ubuntu do not package OpenVINO. Its makers' wheel holds the C++ libraries and headers,
# so pip downloads that; nothing is installed or run from it.
set(openvino_version 2026.4.1)
set(openvino_platform_x86_64 manylinux_2_28_x86_64)
set(openvino_sha256_x86_64 6b4375c17ddcac83a5180349e2e2bb811185c261066e2a920659892d58ef0e3b)
set(openvino_platform_aarch64 manylinux_2_35_aarch64)
set(openvino_sha256_aarch64 82efccb2f9f1bdc7e5a1996e05a3b719ebff9232dd54b44150d6d2e983a86b7d)

if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  set(user_cache $ENV{XDG_CACHE_HOME})
elseif(IS_DIRECTORY "$ENV{HOME}")
  set(user_cache $ENV{HOME}/.cache)
else()
  set(user_cache ${PROJECT_BINARY_DIR})
endif()
set(AKIN_DOWNLOADS ${user_cache}/akin-build CACHE PATH "Where build folders share their downloads")

# Sets `variable` to the unpacked wheel. If that cannot be had, warns and leaves it empty.
function(akin_fetch_openvino variable)
  set(${variable} "" PARENT_SCOPE)
  set(without "Akin is built without its image model, since OpenVINO")
  set(platform ${openvino_platform_${CMAKE_SYSTEM_PROCESSOR}})
  if(NOT platform)
    message(WARNING "${without} has no build for ${CMAKE_SYSTEM_PROCESSOR}.")
    return()
  endif()

  set(folder ${AKIN_DOWNLOADS}/openvino-${openvino_version}-${platform})
  file(LOCK ${folder}.lock GUARD FUNCTION)
  if(NOT EXISTS ${folder})
    message(STATUS "Downloading OpenVINO ${openvino_version}")
    set(partial ${folder}.part)
    file(REMOVE_RECURSE ${partial})
    file(WRITE ${partial}/requirements.txt "openvino==${openvino_version} "
      "--hash=sha256:${openvino_sha256_${CMAKE_SYSTEM_PROCESSOR}}\n")
    execute_process(
      COMMAND pip3 download --quiet --retries 2 --no-deps --only-binary :all: --python-version 3.12
        --platform ${platform} --require-hashes --requirement requirements.txt
      WORKING_DIRECTORY ${partial} RESULT_VARIABLE status ERROR_VARIABLE reason)
    if(NOT status EQUAL 0)
      message(WARNING "${without} could not be downloaded with pip3 (${status}).\n${reason}")
      return()
    endif()
    file(GLOB wheel ${partial}/*.whl)
    file(ARCHIVE_EXTRACT INPUT ${wheel} DESTINATION ${partial}/unpacked PATTERNS
      openvino/include/openvino openvino/libs/libopenvino.so.* openvino/libs/*_cpu_plugin.so
      *.dist-info/licenses)
    file(RENAME ${partial}/unpacked ${folder})
    file(REMOVE_RECURSE ${partial})
  endif()
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()

if(DEFINED ENV{JAVA_HOME})
  set(java_home $ENV{JAVA_HOME})
else()
  find_program(JAVAC javac)
  file(REAL_PATH ${JAVAC} javac)
  get_filename_component(java_home ${javac}/../.. ABSOLUTE)
endif()
if(NOT EXISTS ${java_home}/include/jni.h)
  message(FATAL_ERROR "jni.h was not found. Set JAVA_HOME to a JDK's folder.")
endif()

# The bridge to the engines. It holds the software engine, and needs nothing of SGX.
file(GLOB JNI_SOURCES CONFIGURE_DEPENDS src/*.cpp src/jni/*.cpp)
add_library(cloister_jni MODULE ${JNI_SOURCES})
target_include_directories(cloister_jni PRIVATE src)
target_include_directories(cloister_jni SYSTEM PRIVATE ${java_home}/include ${java_home}/include/linux)
target_link_libraries(cloister_jni PRIVATE cloister_core ${CMAKE_DL_LIBS})
target_link_options(cloister_jni PRIVATE LINKER:--exclude-libs,ALL,--no-undefined,--gc-sections)
# For src/heap_meter.cpp.
target_link_options(cloister_jni PRIVATE LINKER:--wrap=_Znwm,--wrap=_ZdlPv,--wrap=_ZdlPvm)
install(TARGETS cloister_jni DESTINATION lib)

add_library(cloister_argon2 MODULE src/argon2/argon2.cpp src/jni/java.cpp ../enclave/src/util/secret.cpp)
target_include_directories(cloister_argon2 PRIVATE src ../enclave/src)
target_include_directories(cloister_argon2 SYSTEM PRIVATE ${java_home}/include ${java_home}/include/linux ${SODIUM_INCLUDE})
target_link_libraries(cloister_argon2 PRIVATE ${SODIUM_ARCHIVE})
target_link_options(cloister_argon2 PRIVATE LINKER:--exclude-libs,ALL,--no-undefined,--gc-sections)
install(TARGETS cloister_argon2 DESTINATION lib)

if(NOT SGX_SDK)
  # Java offers the engines whose files it finds, so those of an earlier build must go.
  install(CODE [[
    file(GLOB stale ${CMAKE_INSTALL_PREFIX}/lib/*cloister_hardware* ${CMAKE_INSTALL_PREFIX}/lib/*cloister_simulation*)
    if(stale)
      file(REMOVE ${stale})
    endif()
  ]])
  return()
endif()

cloister_generate_bridge(untrusted u)
add_library(untrusted OBJECT src/sgx/sgx_enclave.cpp cloister_u.c)
target_include_directories(untrusted PRIVATE src ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(untrusted SYSTEM PRIVATE ${SGX_SDK}/include)
set_target_properties(untrusted PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(untrusted PUBLIC cloister_host)

# A loader for each SGX engine, so that a missing SGX run-time costs only that engine. The SDK's
# libsgx_urts.so is a stub to link against; the real one comes with the platform software.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
add_library(cloister_hardware MODULE)
target_link_libraries(cloister_hardware PRIVATE untrusted ${SGX_LIB}/libsgx_urts.so)

# The simulator is installed beside its loader. An RPATH, unlike a RUNPATH, serves its dependencies too.
add_library(cloister_simulation MODULE src/sgx/keep_signal_handlers.cpp)
target_link_libraries(cloister_simulation PRIVATE untrusted ${SGX_LIB}/libsgx_urts_sim.so)
target_link_options(cloister_simulation PRIVATE LINKER:--disable-new-dtags)
set_target_properties(cloister_simulation PROPERTIES INSTALL_RPATH $ORIGIN)

install(TARGETS cloister_hardware cloister_simulation DESTINATION lib)
install(FILES ${SGX_LIB}/libsgx_urts_sim.so ${SGX_LIB}/libsgx_uae_service_sim.so DESTINATION lib)

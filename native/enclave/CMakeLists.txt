# The core is everything under src/ but the platforms, of which each build picks one.
file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS src/*.cpp)
list(FILTER CORE_SOURCES EXCLUDE REGEX "/src/platform/(process|sgx)/[^/]*$")
file(GLOB SGX_SOURCES CONFIGURE_DEPENDS src/platform/sgx/*.cpp)

add_library(cloister_host STATIC host/ocalls.cpp)
target_include_directories(cloister_host PUBLIC src .)

cloister_add_blst(blst_portable -D__BLST_PORTABLE__)

add_library(cloister_core STATIC ${CORE_SOURCES} src/platform/process/process_platform.cpp)
target_include_directories(cloister_core SYSTEM PUBLIC ${SODIUM_INCLUDE} ${IPSEC_MB_INCLUDE} ${BEARSSL_INCLUDE})
target_link_libraries(cloister_core PUBLIC cloister_host blst_portable ${CRYPTO_ARCHIVES})

if(SGX_SDK)
  include(${PROJECT_SOURCE_DIR}/cmake/Enclave.cmake)
elseif(CLOISTER_TESTS AND NOT CLOISTER_SANITIZE)
  # Without the SDK the SGX layer is still compiled, against Intel's headers, though not linked.
  cloister_unpack_crates(sgx-headers crates)
  add_library(sgx_compile_check OBJECT ${SGX_SOURCES} ${PROJECT_SOURCE_DIR}/sgxlib/src/sgx/sgx_enclave.cpp)
  target_include_directories(sgx_compile_check PRIVATE src . ${PROJECT_SOURCE_DIR}/sgxlib/src)
  target_include_directories(sgx_compile_check SYSTEM PRIVATE ${crates}/mc-sgx-core-build/headers)
endif()

if(CLOISTER_TESTS)
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE TEST_SOURCES CONFIGURE_DEPENDS test/*.cpp)
  list(FILTER TEST_SOURCES EXCLUDE REGEX "/libfuzzer.cpp$")
  add_executable(cloister_tests ${TEST_SOURCES})
  target_include_directories(cloister_tests PRIVATE test)
  target_compile_definitions(cloister_tests PRIVATE CLOISTER_DEFAULT_TEST_DATA="${PROJECT_SOURCE_DIR}/../../shared/data")
  # Optimising GoogleTest's macros costs more time than it saves.
  target_compile_options(cloister_tests PRIVATE -O0)
  target_precompile_headers(cloister_tests PRIVATE <gtest/gtest.h>)
  target_link_libraries(cloister_tests PRIVATE cloister_core GTest::gtest_main)
  add_test(NAME core COMMAND cloister_tests --gtest_brief=1)
endif()

if(CLOISTER_FUZZ)
  find_package(GTest REQUIRED)
  # Only the core guides the fuzzer: the harness's own branches would count as discoveries.
  target_compile_options(cloister_core PRIVATE -fsanitize=fuzzer-no-link)
  file(GLOB FUZZER_SOURCES CONFIGURE_DEPENDS test/fuzz/*.cpp)
  list(FILTER FUZZER_SOURCES EXCLUDE REGEX "_test.cpp$")
  add_executable(cloister_fuzzer ${FUZZER_SOURCES} test/authority/host.cpp test/authority/observer.cpp
                 test/attestation/test_quotes.cpp)
  target_include_directories(cloister_fuzzer PRIVATE test)
  target_link_options(cloister_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(cloister_fuzzer PRIVATE cloister_core GTest::gtest)
endif()

# Builds CORE_SOURCES and SGX_SOURCES into two signed enclaves, for simulation and for hardware.

# Trusted code sees the SDK's C and C++ libraries, and of the system's headers only these.
set(borrowed ${CMAKE_CURRENT_BINARY_DIR}/include)
file(GLOB bearssl ${BEARSSL_INCLUDE}/bearssl*.h)
file(COPY ${SODIUM_INCLUDE}/sodium ${SODIUM_INCLUDE}/sodium.h ${IPSEC_MB_INCLUDE}/intel-ipsec-mb.h ${bearssl}
     DESTINATION ${borrowed})

add_library(trusted INTERFACE)
target_compile_options(trusted INTERFACE -nostdinc -ffunction-sections -fdata-sections -U_FORTIFY_SOURCE)
# No path may reach the measurement, so that an auditor's build matches the administrator's.
target_compile_options(trusted INTERFACE -ffile-prefix-map=${PROJECT_SOURCE_DIR}=source
                                         -ffile-prefix-map=${PROJECT_BINARY_DIR}=build -ffile-prefix-map=${SGX_SDK}=sdk)
target_include_directories(trusted INTERFACE src ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(trusted SYSTEM INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:${SGX_SDK}/include/libcxx> ${SGX_SDK}/include/tlibc ${SGX_SDK}/include ${borrowed})

# CPUID is illegal in an enclave, so blst's code path is fixed. Every SGX processor has ADX.
cloister_add_blst(blst_trusted -D__ADX__ -D__BLST_NO_CPUID__ -ffreestanding)

cloister_generate_bridge(trusted t)
add_library(trusted_core OBJECT ${CORE_SOURCES} cloister_t.c)
target_link_libraries(trusted_core PUBLIC trusted blst_trusted)

# libsodium's objects name these for its allocator, its random source and its fatal errors, and BearSSL's its clock.
set(unreachable __assert_fail close fcntl fstat getrandom madvise mlock mmap mprotect munlock munmap open poll
                pthread_mutex_lock pthread_mutex_unlock raise read sysconf time)
list(TRANSFORM unreachable REPLACE "(.+)" "LINKER:--defsym=\\1=abort")

# Sealing is bound to the measurement, so the signer is of no consequence and the key may be thrown away.
set(signing_key ${CLOISTER_SIGNING_KEY})
if(NOT signing_key)
  find_program(OPENSSL openssl REQUIRED)
  set(signing_key ${CMAKE_CURRENT_BINARY_DIR}/signing-key.pem)
  if(NOT EXISTS ${signing_key})
    execute_process(COMMAND ${OPENSSL} genrsa -3 -out ${signing_key} 3072 ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()

# `suffix` picks the variant of the SDK's run-time libraries.
function(cloister_add_enclave engine suffix)
  set(target enclave_${engine})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/cloister.lds)
  add_executable(${target} ${SGX_SOURCES})
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  target_link_options(${target} PRIVATE
    -nostdlib -pie LINKER:-Bstatic,-Bsymbolic,--no-undefined,--export-dynamic,--gc-sections,--build-id=none
    LINKER:-eenclave_entry,--defsym=__ImageBase=0,--version-script=${exports} ${unreachable})
  target_link_libraries(${target} PRIVATE
    trusted_core -Wl,--whole-archive ${SGX_LIB}/libsgx_trts${suffix}.a -Wl,--no-whole-archive
    -Wl,--start-group ${CRYPTO_ARCHIVES} ${SGX_LIB}/libsgx_tstdc.a ${SGX_LIB}/libsgx_tcxx.a
    ${SGX_LIB}/libsgx_tcrypto.a ${SGX_LIB}/libsgx_tservice${suffix}.a -Wl,--end-group)

  set(config ${CMAKE_CURRENT_SOURCE_DIR}/cloister.config.xml)
  set(signed ${CMAKE_CURRENT_BINARY_DIR}/cloister_${engine}.signed.so)
  add_custom_command(
    OUTPUT ${signed}
    COMMAND ${SGX_SIGN} sign -key ${signing_key} -config ${config} -enclave $<TARGET_FILE:${target}> -out ${signed}
    DEPENDS ${target} ${config} ${signing_key}
    VERBATIM)
  add_custom_target(${target}_signed ALL DEPENDS ${signed})
  install(FILES ${signed} DESTINATION lib)
endfunction()

cloister_add_enclave(hardware "")
cloister_add_enclave(simulation _sim)
target_compile_definitions(enclave_simulation PRIVATE CLOISTER_SIMULATION)

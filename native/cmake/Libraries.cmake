# The crypto libraries. Every engine links the same static archives, so tests of the software
# engine run the code that ships in the enclave.
include(cmake/Crates.cmake)

find_path(SODIUM_INCLUDE sodium.h)
find_library(SODIUM_ARCHIVE libsodium.a)
find_path(IPSEC_MB_INCLUDE intel-ipsec-mb.h)
find_library(IPSEC_MB_ARCHIVE libIPSec_MB.a)
find_path(BEARSSL_INCLUDE bearssl_x509.h PATH_SUFFIXES bearssl)
find_library(BEARSSL_ARCHIVE libbearssl.a)
set(CRYPTO_ARCHIVES ${SODIUM_ARCHIVE} ${IPSEC_MB_ARCHIVE} ${BEARSSL_ARCHIVE})
if("${SODIUM_INCLUDE};${IPSEC_MB_INCLUDE};${BEARSSL_INCLUDE};${CRYPTO_ARCHIVES}" MATCHES NOTFOUND)
  message(FATAL_ERROR "Install libsodium, Intel ipsec-mb and BearSSL (libsodium-dev, libipsec-mb-dev, libbearssl-dev).")
endif()

cloister_unpack_crates(blst crates)
set(BLST_ROOT ${crates}/blst/blst)

# Adds a build of blst with the given compiler options. Its scratch space is on the stack, of which a
# Java thread or an enclave has little.
function(cloister_add_blst target)
  add_library(${target} STATIC ${BLST_ROOT}/src/server.c ${BLST_ROOT}/build/assembly.S)
  target_include_directories(${target} SYSTEM INTERFACE ${BLST_ROOT}/bindings)
  target_compile_options(${target} PRIVATE -O2 -mno-avx -fno-builtin -DSCRATCH_LIMIT=46080 ${ARGN})
endfunction()

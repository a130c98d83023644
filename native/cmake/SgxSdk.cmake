# Finds the Intel SGX SDK at SGX_SDK, and runs its code generator.
set(SGX_EDGER8R ${SGX_SDK}/bin/x64/sgx_edger8r)
set(SGX_SIGN ${SGX_SDK}/bin/x64/sgx_sign)
set(SGX_LIB ${SGX_SDK}/lib64)
foreach(file ${SGX_EDGER8R} ${SGX_SIGN} ${SGX_LIB}/libsgx_trts.a ${SGX_LIB}/libsgx_urts_sim.so)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "${file} is missing. Set SGX_SDK to an Intel SGX SDK's folder, or unset it.")
  endif()
endforeach()

# Writes cloister_<suffix>.c and .h for one side of the EDL into the current build folder.
function(cloister_generate_bridge side suffix)
  set(edl ${PROJECT_SOURCE_DIR}/enclave/cloister.edl)
  add_custom_command(
    OUTPUT cloister_${suffix}.c cloister_${suffix}.h
    COMMAND ${SGX_EDGER8R} --${side} ${edl}
    DEPENDS ${edl} ${SGX_EDGER8R}
    VERBATIM)
endfunction()

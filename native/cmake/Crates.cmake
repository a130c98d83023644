find_program(CARGO cargo HINTS $ENV{HOME}/.cargo/bin REQUIRED)

# Unpacks the crates that crates/<name>/Cargo.lock pins, checksums verified, and sets <result> to
# the folder that holds them.
function(cloister_unpack_crates name result)
  set(source ${PROJECT_SOURCE_DIR}/crates/${name})
  set(folder ${PROJECT_BINARY_DIR}/crates/${name})
  set(${result} ${folder} PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source}/Cargo.lock)
  file(SHA256 ${source}/Cargo.lock lock)
  if(EXISTS ${folder}/.${lock})
    return()
  endif()

  # Before 1.70 Cargo clones the registry's whole index unless it is told otherwise.
  execute_process(COMMAND ${CARGO} --version OUTPUT_VARIABLE banner)
  string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${banner}")
  if(version VERSION_LESS 1.70)
    set(sparse RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_SPARSE_REGISTRY=true
               CARGO_REGISTRIES_CRATES_IO_PROTOCOL=sparse)
  endif()

  file(REMOVE_RECURSE ${folder})
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env ${sparse}
            ${CARGO} vendor --locked --respect-source-config ${folder}
    WORKING_DIRECTORY ${source}
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE log)
  if(failed)
    message(FATAL_ERROR "Cargo could not download ${name}. Check the network and retry.\n${log}")
  endif()
  file(TOUCH ${folder}/.${lock})
endfunction()

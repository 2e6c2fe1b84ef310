if(NOT COMET2_HAVE_CORES)
  return()
endif()

comet2_tests(prove USES comet2::prove)

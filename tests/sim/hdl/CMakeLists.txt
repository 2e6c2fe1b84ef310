if(NOT COMET2_HAVE_CORES)
  return()
endif()

comet2_tests(hdl USES comet2::hdl comet2::suite)

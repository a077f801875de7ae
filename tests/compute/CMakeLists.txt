myriad_add_tests(compute SOURCES scan_test.cpp sort_test.cpp LIBRARIES myriad::compute)

# Every model has shaders of its own and few pixels, so llvmpipe's optimizer costs more than it saves.
myriad_add_tests(models SHARDS 2 FULL_ONLY ${other_apis} Opening.EveryModel* Opening.EveryPacking*
  Opening.LineEnds* *.TransmissionTest* *.FlatModels* *.TheLampHas*
  ENVIRONMENT GALLIVM_PERF=nopt
  SOURCES geometry_test.cpp model.cpp opening_test.cpp shading_test.cpp texture_test.cpp
  LIBRARIES myriad_test_rendering)

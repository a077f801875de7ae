myriad_add_tests(editing FULL_ONLY ${other_apis} RandomEdits.*
  SOURCES bookkeeping_test.cpp light_editing_test.cpp random_edits_test.cpp render_view_test.cpp scene_editing_test.cpp
  LIBRARIES myriad_test_rendering)
myriad_add_shaders(editing_tests FILES includes_forward.comp includes_reversed.comp includes_forward_pass.frag)

myriad_add_tests(scene
  SOURCES atrium_test.cpp formats_test.cpp geometry_test.cpp gltf_compression_test.cpp gltf_file.cpp
          gltf_material_test.cpp gltf_mesh_test.cpp gltf_node_test.cpp gltf_pose_test.cpp gltf_sample_test.cpp
          limits_test.cpp load_test.cpp mesh_tools_test.cpp obj_material_test.cpp obj_test.cpp ply_lights_test.cpp
          ply_mesh_test.cpp scene_checks.cpp scene_directory_test.cpp
          gltf_animation_test.cpp gltf_defect_test.cpp gltf_glossiness_test.cpp local_origin_test.cpp obj_defect_test.cpp ply_defect_test.cpp
          ply_file.cpp ply_texture_test.cpp text_encoding_test.cpp vertex_color_test.cpp
  LIBRARIES myriad::scene draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)

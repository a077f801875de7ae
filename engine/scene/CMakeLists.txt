myriad_add_layer(scene
  camera.cpp framing.cpp load.cpp main_bounds.cpp map_images.cpp mesh_optimizer.cpp messages.cpp normals.cpp panoramas.cpp polygon.cpp
  scene.cpp scene_directory.cpp staged_progress.cpp tangents.cpp vertex_arrays.cpp
  gltf/accessor.cpp gltf/attribute.cpp gltf/cameras.cpp gltf/copies.cpp gltf/document.cpp gltf/draco.cpp
  gltf/draco_decoder.cpp gltf/extensions.cpp gltf/glb.cpp gltf/gltf.cpp gltf/images.cpp gltf/json.cpp gltf/lights.cpp
  gltf/materials.cpp gltf/meshes.cpp gltf/meshopt.cpp gltf/nodes.cpp gltf/primitive.cpp gltf/skin.cpp gltf/tinygltf.cpp
  gltf/glossiness.cpp gltf/references.cpp gltf/uri.cpp
  deformation.cpp keyframes.cpp properties.cpp rig.cpp scene_pose.cpp gltf/animation_targets.cpp gltf/animations.cpp
  meshlets/meshlets.cpp meshlets/partition.cpp meshlets/simplifier.cpp meshlets/surface_error.cpp
  defect_log.cpp file_lookup.cpp local_origin.cpp text.cpp vertex_colors.cpp
  obj/batches.cpp obj/images.cpp obj/library.cpp obj/materials.cpp obj/obj.cpp obj/source.cpp obj/statements.cpp
  obj/vertex_data.cpp
  ply/colors.cpp ply/columns.cpp ply/header.cpp ply/lights.cpp ply/mesh.cpp ply/reader.cpp ply/tables.cpp
  ply/textures.cpp)
target_link_libraries(myriad_scene
  PUBLIC myriad::core
  PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json TBB::tbb tinyobjloader::tinyobjloader)

target_include_directories(myriad_scene SYSTEM PRIVATE ${tinygltf_INCLUDE_DIRS})
target_compile_definitions(myriad_scene PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set_source_files_properties(gltf/tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(atrium)

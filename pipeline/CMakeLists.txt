tilewright_add_layer(pipeline)
target_link_libraries(tilewright_pipeline PUBLIC tilewright::geometry)
target_include_directories(tilewright_pipeline SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
# This layer leaves the heavy work to those before it, but for hashing and the cache's record.
target_compile_options(tilewright_pipeline PRIVATE -O1)
set_source_files_properties(output/digest.cpp cache/record.cpp PROPERTIES COMPILE_OPTIONS -O2)


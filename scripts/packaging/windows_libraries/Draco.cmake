# Draco's decoder. Debian's build has the transcoder too, which needs further libraries.
file(READ /usr/include/draco/draco_features.h features)
string(REPLACE "#define DRACO_TRANSCODER_SUPPORTED" "" features "${features}")
file(CONFIGURE OUTPUT ${headers}/draco/draco_features.h CONTENT "${features}")

set(folders attributes compression core mesh metadata point_cloud)
list(TRANSFORM folders REPLACE ".+" "draco/src/draco/\\0/*.cc")
add_sources(draco ${folders} EXCEPT "_test|encode[^/]*$|encoding[^/]*$")
target_include_directories(draco BEFORE PRIVATE ${SOURCES}/draco/src)
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
install_as(draco draco)

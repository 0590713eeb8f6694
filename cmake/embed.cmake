# Writes OUTPUT, a source file in which the function NAME of app/embedded.hpp gives FILES, which are named from FOLDER.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"app/embedded.hpp\"

#pragma GCC diagnostic ignored \"-Woverlength-strings\"

using namespace std::literals;

std::span<const tilewright::app::EmbeddedFile> tilewright::app::${NAME}() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
")

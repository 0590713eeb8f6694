# Writes OUTPUT, a source file that holds FILES, which are named from FOLDER.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"app/library.hpp\"

using namespace std::literals;

std::span<const tilewright::app::LibraryFile> tilewright::app::library() {
  static constexpr LibraryFile kFiles[] = {
${entries}  };
  return kFiles;
}
")

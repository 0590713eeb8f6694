#include "pipeline/output/sink.hpp"

#include "grammar/diagnostic.hpp"

namespace tilewright {

void OutputFile::stream(const std::function<void(std::ostream&)>& writer) {
  std::ostream out(this);
  out.exceptions(std::ios::badbit);
  writer(out);
}

std::streamsize OutputFile::xsputn(const char* bytes, std::streamsize count) {
  append({bytes, static_cast<std::size_t>(count)});
  return count;
}

OutputFile::int_type OutputFile::overflow(int_type byte) {
  append(std::string(1, traits_type::to_char_type(byte)));
  return byte;
}

class MemorySink::File : public OutputFile {
 public:
  File(MemorySink& sink, std::string path) : sink_(sink), path_(std::move(path)) {}

  void append(std::string_view bytes) override { bytes_ += bytes; }

  Receipt finish() override {
    const std::scoped_lock lock(sink_.mutex_);
    if (!sink_.files_.emplace(path_, std::move(bytes_)).second)
      throw Error("cannot write " + path_ + ": two outputs have that name");
    return {};
  }

 private:
  MemorySink& sink_;
  std::string path_;
  std::string bytes_;
};

std::unique_ptr<OutputFile> MemorySink::create(const std::string& path) {
  return std::make_unique<File>(*this, path);
}

std::string MemorySink::read(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return files_.at(path);
}

}  // namespace tilewright

#include "geometry/gltf/read_gltf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/gltf/read_scene.hpp"
#include "grammar/text.hpp"

namespace tilewright::gltf {
namespace {

/// TinyGLTF's only way to a file.
struct Callbacks {
  const FileReader& read_file;

  static bool read(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& name,
                   void* self) {
    const std::optional<std::string> bytes = static_cast<Callbacks*>(self)->read_file(name);
    if (bytes) out->assign(bytes->begin(), bytes->end());
    return bytes.has_value();
  }

  /// Later versions also ask for a file's size.
  template <class Table = tinygltf::FsCallbacks>
  Table table() {
    Table table{};
    table.FileExists = [](const std::string& /*name*/, void* /*self*/) { return true; };
    table.ExpandFilePath = [](const std::string& name, void* /*self*/) { return name; };
    table.ReadWholeFile = &Callbacks::read;
    table.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
      return false;
    };
    if constexpr (requires { table.GetFileSizeInBytes; }) {
      table.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
        return (*size = 1) != 0;
      };
    }
    table.user_data = this;
    return table;
  }

  /// Pictures are decoded later. One in a buffer view is not copied, since that view has not been checked.
  static bool keep_image(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                         const unsigned char* bytes, int size, void*) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
  }
};

/// TinyGLTF reads `extras` by recursion.
void check_nesting(std::string_view json) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '"') in_string = !in_string;
    if (in_string && json[i] == '\\') {
      ++i;
    } else if (!in_string && (json[i] == '[' || json[i] == '{') && ++depth > kMaxNesting) {
      throw Error("its JSON nests more than 256 levels deep");
    } else if (!in_string && (json[i] == ']' || json[i] == '}') && --depth == 0) {
      return;
    }
  }
}

tinygltf::Model parse(std::string_view bytes, const FileReader& read_file) {
  constexpr std::size_t kGlbHeader = 20;
  const bool is_binary = bytes.starts_with("glTF");
  check_nesting(bytes.substr(is_binary ? std::min(kGlbHeader, bytes.size()) : 0));
  Callbacks callbacks{read_file};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks.table());
  loader.SetImageLoader(&Callbacks::keep_image, nullptr);
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool is_read =
      is_binary
          ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                        reinterpret_cast<const unsigned char*>(bytes.data()), size)
          : loader.LoadASCIIFromString(&model, &error, &warning, std::to_address(bytes.begin()), size, "");
  for (const std::string& extension : model.extensionsRequired) {
    if (extension == "KHR_texture_transform" || extension == "KHR_mesh_quantization" ||
        extension.starts_with("KHR_materials_") || extension == "KHR_lights_punctual")
      continue;
    throw Error(fmt::format("it needs {}; export it without that", printable(extension)));
  }
  if (!is_read)
    throw Error(fmt::format(
        "it is not valid glTF: {}",
        printable(std::string_view(error).substr(0, std::min<std::size_t>(200, error.find('\n'))))));
  return model;
}

double number_in(const tinygltf::Value& value, double otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

const tinygltf::Value& member_of(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                 const std::string& key) {
  static const tinygltf::Value kAbsent;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(key) ? found->second.Get(key) : kAbsent;
}

template <class Info>
UvSource uv_source_of(const Info& info) {
  const auto member = [&info](const std::string& key) -> const tinygltf::Value& {
    return member_of(info.extensions, "KHR_texture_transform", key);
  };
  UvSource source{
      .set = static_cast<int>(std::clamp(number_in(member("texCoord"), info.texCoord), 0.0, 99.0)),
      .rotation = number_in(member("rotation"), 0)};
  for (int k = 0; k < 2; ++k) {
    if (member("offset").ArrayLen() == 2) source.offset.at(k) = number_in(member("offset").Get(k), 0);
    if (member("scale").ArrayLen() == 2) source.scale.at(k) = number_in(member("scale").Get(k), 1);
  }
  return source;
}

class MaterialReader {
 public:
  MaterialReader(const tinygltf::Model& model, const tinygltf::Material& given) : model_(model) {
    const tinygltf::PbrMetallicRoughness& pbr = given.pbrMetallicRoughness;
    const auto unit = [](double number) { return std::clamp(number, 0.0, 1.0); };
    material = {.name = given.name,
                .roughness = unit(pbr.roughnessFactor),
                .metallic = unit(pbr.metallicFactor),
                .alpha = given.alphaMode == "MASK"    ? Material::Alpha::Mask
                         : given.alphaMode == "BLEND" ? Material::Alpha::Blend
                                                      : Material::Alpha::Opaque,
                .cutoff = given.alphaCutoff,
                .is_double_sided = given.doubleSided};
    if (pbr.baseColorFactor.size() == 4)
      std::ranges::transform(pbr.baseColorFactor, material.colour.begin(), unit);
    const double strength = std::max(
        0.0,
        number_in(member_of(given.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1));
    for (std::size_t i = 0; i < 3 && given.emissiveFactor.size() == 3; ++i)
      material.emission.at(i) = unit(given.emissiveFactor[i]) * strength;
    add(obj::Slot::Colour, pbr.baseColorTexture, 1);
    add(obj::Slot::Roughness, pbr.metallicRoughnessTexture, 1);
    add(obj::Slot::Metalness, pbr.metallicRoughnessTexture, 1);
    add(obj::Slot::Normal, given.normalTexture, given.normalTexture.scale);
    add(obj::Slot::Emission, given.emissiveTexture, 1);
    add(obj::Slot::Occlusion, given.occlusionTexture, 1);
    for (const auto& [extension, value] : given.extensions) {
      if (extension != "KHR_materials_emissive_strength") material.left_out.push_back(extension);
    }
  }

  Material material;
  std::optional<UvSource> uv_source;

 private:
  template <class Info>
  void add(obj::Slot slot, const Info& info, double strength) {
    if (info.index < 0) return;
    const tinygltf::Texture& texture = item_of(model_.textures, info.index, "texture");
    if (texture.source < 0 || uv_source.value_or(uv_source_of(info)) != uv_source_of(info)) {
      material.left_out.emplace_back(texture.source < 0 ? "a picture that is no PNG or JPEG"
                                                        : "a picture with UVs of its own");
      return;
    }
    if (!uv_source && texture.sampler >= 0) {
      const tinygltf::Sampler& sampler = item_of(model_.samplers, texture.sampler, "sampler");
      const bool agree = sampler.wrapS == sampler.wrapT;
      material.wrap = agree && sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? ir::Wrap::Clamp
                      : agree && sampler.wrapS == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? ir::Wrap::Mirror
                                                                                        : ir::Wrap::Repeat;
    }
    uv_source = uv_source_of(info);
    const tinygltf::Image& image = item_of(model_.images, texture.source, "picture");
    const std::span<const unsigned char> bytes =
        image.bufferView >= 0 ? bytes_of_view(model_, image.bufferView) : std::span(image.image);
    material.pictures[slot] = {image.uri.empty() ? fmt::format("picture {}", texture.source) : image.uri,
                               {bytes.begin(), bytes.end()},
                               strength};
  }

  const tinygltf::Model& model_;
};

}  // namespace

Prop read_gltf(std::string_view bytes, const FileReader& read_file) {
  const tinygltf::Model model = parse(bytes, read_file);
  Prop prop;
  std::vector<UvSource> uv_sources;
  for (const tinygltf::Material& material : model.materials) {
    MaterialReader reader(model, material);
    prop.materials.push_back(std::move(reader.material));
    uv_sources.push_back(reader.uv_source.value_or(UvSource()));
  }
  prop.shape = read_scene(model, uv_sources);
  return prop;
}

}  // namespace tilewright::gltf

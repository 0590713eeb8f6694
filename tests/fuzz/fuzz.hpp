#pragma once
#include <map>
#include <string>

/// Each target takes any bytes. It may refuse them with diagnostics or `Error`; anything else is a fault.
namespace tilewright::fuzz {

using Files = std::map<std::string, std::string>;

/// Aborts with `promise` unless it holds.
void require(bool holds, const char* promise);
/// What an input may name: tiles, a Material, an Sdf, a texture, a sub-graph, a picture and a palette.
Files beside(Files own);

void recipe(const std::string& input);
void render(const std::string& input);
void render_json(const std::string& input);
void json(const std::string& input);
void palette(const std::string& input);
void path(const std::string& input);
void tiled(const std::string& input);
void obj(const std::string& input);
void gltf(const std::string& input);
void solids(const std::string& input);
void generator(const std::string& input);
void atlas(const std::string& input);

}  // namespace tilewright::fuzz

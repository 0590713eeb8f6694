// An OpenGL backend for the image registry, with no window: it drains the queue, draws and reads back.
// The recipe is then edited and baked again under the same name, and the same id shows the new pixels.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <iostream>

#include "runtime/baker.hpp"
#include "runtime/registry/transfer.hpp"

using namespace tilewright;

namespace {

constexpr int kSide = 16;

void start_gl() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  const std::array attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglMakeCurrent(display, nullptr, nullptr,
                     eglCreateContext(display, nullptr, nullptr, attributes.data())) == EGL_FALSE) {
    throw Error("EGL could not start");
  }
  GLuint target = 0;
  glGenRenderbuffers(1, &target);
  glBindRenderbuffer(GL_RENDERBUFFER, target);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, kSide, kSide);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
  glViewport(0, 0, kSide, kSide);

  const GLuint program = glCreateProgram();
  const auto attach = [program](GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  };
  attach(GL_VERTEX_SHADER, R"(#version 300 es
    out vec2 uv;
    void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); })");
  attach(GL_FRAGMENT_SHADER, R"(#version 300 es
    precision highp float;
    uniform highp sampler2D albedo;
    in vec2 uv;
    out vec4 colour;
    void main() { colour = texture(albedo, uv); })");
  glLinkProgram(program);
  glUseProgram(program);
}

class GlBackend {
 public:
  explicit GlBackend(images::Registry& registry) : registry_(registry) {
    glGenSamplers(images::kSamplerCount, samplers_.data());
    for (int i = 0; i < images::kSamplerCount; ++i) {
      for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glSamplerParameteri(samplers_.at(i), filter, i % 2 == 0 ? GL_NEAREST : GL_LINEAR);
      for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glSamplerParameteri(samplers_.at(i), wrap,
                            std::array{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT}.at(i / 2));
      }
    }
  }

  /// Call once a frame, on the thread that owns the context.
  void pump() {
    for (const images::Command& command : registry_.drain()) {
      std::visit(
          [this](const auto& each) {
            carry_out(each);
            registry_.complete(each.image, each.serial, glGetError() == GL_NO_ERROR,
                               "OpenGL refused the command");
          },
          command);
    }
  }

  Image draw(images::Id image) {
    if (registry_.state_of(image) != images::State::Resident) throw Error("the image is not resident");
    glBindTexture(GL_TEXTURE_2D, textures_.at(image));
    glBindSampler(0, samplers_.at(registry_.sampler_of(image)));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    Image pixels(Format::Rgba8, kSide, kSide);
    glReadPixels(0, 0, kSide, kSide, GL_RGBA, GL_UNSIGNED_BYTE, pixels.row(0));
    return pixels;
  }

 private:
  void carry_out(const images::UploadImageCommand& upload) {
    GLuint& texture = textures_[upload.image];
    if (texture == 0) glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, upload.width, upload.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 upload.pixels.data());
  }
  void carry_out(const images::ReleaseImageCommand& release) {
    glDeleteTextures(1, &textures_[release.image]);
    textures_.erase(release.image);
    maps_.erase(release.image);
  }
  void carry_out(const images::MaterialMapsCommand& command) { maps_[command.image] = command.maps; }

  images::Registry& registry_;
  std::array<GLuint, images::kSamplerCount> samplers_{};
  std::map<images::Id, GLuint> textures_;
  std::map<images::Id, images::MaterialMaps> maps_;  // a lit shader would bind these too
};

}  // namespace

int main() try {
  start_gl();
  images::Registry& registry = images::Registry::global();
  GlBackend backend(registry);
  const images::Id wall = registry.id("wall");  // permanent, so a game can hold it before any pixels exist

  for (const std::string colour : {"Red", "Teal"}) {
    Baker baker(memory_reader(
        {{"wall.recipe",
          "Tile\n  size = I2(16, 16)\n  Noise N\n  Surface\n    color = Mix(Black, " + colour + ", N)\n"}}));
    const Bake baked = baker.bake(baker.compile("wall"));
    images::upload(registry, "wall", baked, images::Filter::Nearest);
    backend.pump();
    if (backend.draw(wall) != baked.find(Usage::BaseColor)->to_rgba8())
      throw Error("the drawn pixels are not the baked ones");
    std::cout << colour << " drawn by " << glGetString(GL_RENDERER) << " at revision "
              << registry.residency_revision() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

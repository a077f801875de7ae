// Stands for your engine: plain OpenGL 4.3, with a context of its own, GL's usual depth range and a 24-bit depth
// buffer. It sets its state once, and expects to find it again.
#pragma once

#include "../common/plaza.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <algorithm>
#include <bit>
#include <cstdio>

class GlEngine {
public:
    GlEngine(const std::vector<PlainVertex>& triangles, const char* fragmentShader)
        : vertexCount_(static_cast<GLsizei>(triangles.size())) {
        openContext();
        depthProgram_ = link("#version 430\nvoid main() {}");
        litProgram_ = link(fragmentShader);
        upload(triangles);

        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        attach(GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_RGBA, GL_FLOAT);
        depthTexture = attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
        glViewport(0, 0, kSize.x, kSize.y);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
    }

    void drawDepth(const glm::mat4& clipFromWorld) const {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawBuffer(GL_NONE);
        draw(depthProgram_, GL_LESS, clipFromWorld);
        glDrawBuffer(GL_COLOR_ATTACHMENT0);
    }

    void drawLit(const glm::mat4& clipFromWorld) const { draw(litProgram_, GL_EQUAL, clipFromWorld); }

    static myriad::Image readPicture() {
        myriad::Image picture(kSize);
        for (uint32_t y = 0; y < kSize.y; ++y) // GL's rows go from the bottom up.
            glReadPixels(0, static_cast<GLint>(y), kSize.x, 1, GL_RGBA, GL_FLOAT, &picture.at(0, kSize.y - 1 - y));
        return picture;
    }

    GLuint depthTexture = 0;

private:
    static constexpr const char* kVertexShader = R"(#version 430
        layout(location = 0) uniform mat4 clipFromWorld;
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 meshNormal;
        layout(location = 2) in vec4 meshMaterial;
        layout(location = 0) out vec3 smoothNormal;
        layout(location = 1) out vec4 material;
        invariant gl_Position;

        void main() {
            gl_Position = clipFromWorld * vec4(position, 1);
            smoothNormal = meshNormal;
            material = meshMaterial;
        })";

    /// Without a window, and with the driver's complaints on standard error. It lasts as long as the program.
    static void openContext() {
        const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
        EGLDeviceEXT gpu = nullptr;
        EGLint count = 0;
        queryDevices(1, &gpu, &count);
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, gpu, nullptr);
        eglInitialize(display, nullptr, nullptr);
        eglBindAPI(EGL_OPENGL_API);
        const std::array attributes{
            EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
            throw std::runtime_error("EGL has no OpenGL 4.3");

        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr, GL_FALSE);
        glDebugMessageCallback([](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* text,
                                  const void*) { std::fprintf(stderr, "GL: %s\n", text); },
                               nullptr);
    }

    static GLuint link(const char* fragmentShader) {
        const GLuint program = glCreateProgram();
        for (const auto& [stage, text] :
             {std::pair{GL_VERTEX_SHADER, kVertexShader}, {GL_FRAGMENT_SHADER, fragmentShader}}) {
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 1, &text, nullptr);
            glCompileShader(shader);
            glAttachShader(program, shader);
        }
        glLinkProgram(program);
        return program;
    }

    static void upload(const std::vector<PlainVertex>& triangles) {
        GLuint array = 0;
        GLuint buffer = 0;
        glGenVertexArrays(1, &array);
        glBindVertexArray(array);
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.size() * sizeof(PlainVertex)), triangles.data(),
                     GL_STATIC_DRAW);
        const auto attribute = [](GLuint location, GLint floats, size_t offset) {
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(PlainVertex),
                                  std::bit_cast<void*>(offset));
        };
        attribute(0, 3, offsetof(PlainVertex, position));
        attribute(1, 3, offsetof(PlainVertex, normal));
        attribute(2, 4, offsetof(PlainVertex, material));
    }

    static GLuint attach(GLenum attachment, GLint internalFormat, GLenum format, GLenum type) {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, internalFormat, kSize.x, kSize.y, 0, format, type, nullptr);
        glBindTexture(GL_TEXTURE_2D, 0);
        glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
        return texture;
    }

    void draw(GLuint program, GLenum depthTest, const glm::mat4& clipFromWorld) const {
        glUseProgram(program);
        glUniformMatrix4fv(0, 1, GL_FALSE, &clipFromWorld[0][0]);
        glDepthFunc(depthTest);
        glDrawArrays(GL_TRIANGLES, 0, vertexCount_);
    }

    GLsizei vertexCount_;
    GLuint depthProgram_ = 0, litProgram_ = 0;
};

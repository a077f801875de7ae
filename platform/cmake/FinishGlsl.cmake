# cmake -Dout=NAME -P FinishGlsl.cmake: mends NAME.glsl, and writes it as a C++ literal in NAME.text.
file(READ ${out}.glsl text)

# glslang gives a binding even to a loose uniform such as a float, and GLSL forbids that. Those of samplers and images
# lose their spaces first, which keeps them.
string(REGEX REPLACE ", binding = ([0-9]+\\) uniform [a-z ]*(sampler|image))" ", binding=\\1" text "${text}")
string(REGEX REPLACE "(location = [0-9]+), binding = [0-9]+\\)" "\\1)" text "${text}")

file(WRITE ${out}.glsl "${text}")
file(WRITE ${out}.text "R\"glsl(${text})glsl\"\n")

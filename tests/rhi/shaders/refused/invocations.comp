#version 450
layout(local_size_x = 16, local_size_y = 17) in;

void main() {}

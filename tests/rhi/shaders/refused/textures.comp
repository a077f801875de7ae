#version 450
uniform sampler2D a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q;
buffer Result {
    float result;
};

float red(sampler2D source) {
    return texelFetch(source, ivec2(0), 0).r;
}

void main() {
    result = red(a) + red(b) + red(c) + red(d) + red(e) + red(f) + red(g) + red(h) + red(i) + red(j) + red(k) + red(l) +
             red(m) + red(n) + red(o) + red(p) + red(q);
}

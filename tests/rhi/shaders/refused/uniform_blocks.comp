#version 450
#define BLOCK(Name, member)                                                                                            \
    uniform Name {                                                                                                     \
        float member;                                                                                                  \
    }
BLOCK(A, a);
BLOCK(B, b);
BLOCK(C, c);
BLOCK(D, d);
BLOCK(E, e);
BLOCK(F, f);
BLOCK(G, g);
BLOCK(H, h);
BLOCK(I, i);
buffer Result {
    float result;
};

void main() {
    result = a + b + c + d + e + f + g + h + i;
}

#ifndef MYRIAD_INTEGERS_GLSL
#define MYRIAD_INTEGERS_GLSL

// A hash of `bits` bits for one multiplication, by 2^32 over the golden ratio. Neighbouring keys land far apart.
uint fibonacciHash(uint key, uint bits) {
    return key * 0x9E3779B1u >> (32u - bits);
}

// Exact for numbers of a few thousand, and much cheaper than dividing integers.
uint divideSmallIntegers(uint number, uint divisor) {
    return uint((float(number) + 0.5) / float(divisor));
}

#endif

#ifndef MYRIAD_HASH_GLSL
#define MYRIAD_HASH_GLSL

// Integers only, so that every driver gives the same numbers. The multipliers are MurmurHash3's finalizer's.
uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x85EBCA6Bu;
    x = (x ^ (x >> 13)) * 0xC2B2AE35u;
    return x ^ (x >> 16);
}

// Advances `state`, and returns a number strictly between 0 and 1.
float random(inout uint state) {
    state += 0x9E3779B9u;
    return (float(hash(state) >> 9) + 0.5) / 8388608.0;
}

vec3 random3(inout uint state) {
    float x = random(state);
    float y = random(state);
    return vec3(x, y, random(state));
}

#endif

// A low-discrepancy sampler, indexed by pixel, sample and dimension, so that any sample range can be generated
// independently. Each pair is the first two Sobol dimensions, shuffled and Owen-scrambled by a hash (Burley 2020).
#ifndef MYRIAD_SOBOL_GLSL
#define MYRIAD_SOBOL_GLSL
#include "../compute/hash.glsl"

struct SampleId {
    uint pixelSeed;
    uint number;
};

SampleId makeSampleId(uvec2 pixel, uint number) {
    return SampleId(hash(pixel.x + (pixel.y << 16) + 0x80008000u), number);
}

// Applies the Laine-Karras permutation, which flips each bit by a hash of the lower bits, then reverses the bits.
uint scrambleAndReverse(uint bits, uint seed) {
    bits += seed;
    bits ^= bits * 0x6C50B47Cu;
    bits ^= bits * 0xB82F1E52u;
    bits ^= bits * 0xC7AFE638u;
    bits ^= bits * 0x8D22F6E6u;
    return bitfieldReverse(bits);
}

// Multiplies by Pascal's triangle modulo 2, which is the matrix of Sobol's second dimension.
uint applyPascalMatrix(uint bits) {
    bits ^= bits >> 1 & 0x55555555u;
    bits ^= bits >> 2 & 0x33333333u;
    bits ^= bits >> 4 & 0x0F0F0F0Fu;
    bits ^= bits >> 8 & 0x00FF00FFu;
    return bits ^ bits >> 16;
}

uvec2 sampleSobolBits(SampleId id, uint dimension) {
    uint seed = hash(id.pixelSeed + dimension * 0x9E3779B9u);
    uint index = scrambleAndReverse(bitfieldReverse(id.number), seed);
    uint other = hash(seed);
    return uvec2(scrambleAndReverse(index, other), scrambleAndReverse(applyPascalMatrix(index), hash(other)));
}

// Returns a 2D sample in the open interval (0, 1).
vec2 sampleSobol2d(SampleId id, uint dimension) {
    return (vec2(sampleSobolBits(id, dimension) >> 9) + 0.5) / 8388608.0;
}

// Returns a state for `random`, for decisions that do not benefit from stratification.
uint makeRandomSeed(SampleId id, uint dimension) {
    return hash(hash(id.pixelSeed + id.number) + dimension);
}

#endif

#version 450
buffer Result {
    double result;
};

void main() {
    result *= 3.0;
}

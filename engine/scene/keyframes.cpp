// The interpolation follows appendix C of the glTF 2.0 specification.
#include <myriad/scene/keyframes.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace myriad {
namespace {

void sampleChannel(const Channel& channel, double seconds, std::span<double> result) {
    const size_t width = channel.width;
    const bool isCubic = channel.interpolation == Interpolation::Cubic;
    const size_t stride = isCubic ? 3 * width : width;
    const auto next = static_cast<size_t>(std::ranges::upper_bound(channel.times, seconds) - channel.times.begin());
    const float* from = &channel.values[(std::max<size_t>(next, 1) - 1) * stride + (isCubic ? width : 0)];
    if (next == 0 || next == channel.times.size() || channel.interpolation == Interpolation::Step) {
        std::copy_n(from, width, result.begin());
        return;
    }
    const float* to = from + stride;
    const double interval = double{channel.times[next]} - channel.times[next - 1];
    const double t = (seconds - channel.times[next - 1]) / interval;
    if (isCubic) {
        const float* outTangent = from + width;
        const float* inTangent = to - width;
        for (size_t i = 0; i < width; ++i)
            result[i] = std::lerp(double{from[i]}, double{to[i]}, t * t * (3 - 2 * t)) +
                        interval * t * (t - 1) * ((t - 1) * outTangent[i] + t * inTangent[i]);
    } else if (channel.isRotation) {
        const dvec4 rotation = interpolateRotation(glm::make_vec4(from), glm::make_vec4(to), t);
        std::copy_n(&rotation.x, width, result.begin());
    } else {
        for (size_t i = 0; i < width; ++i)
            result[i] = from[i] + (double{to[i]} - from[i]) * t;
    }
}

} // namespace

void sampleClip(const Clip& clip, double seconds, std::span<double> values) {
    for (const Channel& channel : clip.channels)
        sampleChannel(channel, seconds, values.subspan(channel.firstValue, channel.width));
}

// Shoemake, "Animating Rotation with Quaternion Curves", 1985.
dvec4 interpolateRotation(const dvec4& from, const dvec4& to, double fraction) {
    const double cosine = glm::dot(from, to);
    const dvec4 nearer = cosine < 0 ? -to : to;
    if (std::abs(cosine) > 1 - 1e-6)
        return glm::mix(from, nearer, fraction);
    // Floats are enough for the angle, and twice as fast.
    const double sine = std::sqrt(1 - cosine * cosine);
    const auto angle =
        static_cast<float>(fraction) * std::atan2(static_cast<float>(sine), static_cast<float>(std::abs(cosine)));
    const dvec4 perpendicular = (nearer - from * std::abs(cosine)) / sine;
    return from * double{std::cos(angle)} + perpendicular * double{std::sin(angle)};
}

} // namespace myriad

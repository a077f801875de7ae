#pragma once

#include <myriad/scene/defect_log.h>
#include <myriad/scene/finite.h>

#include <string_view>

namespace myriad {

/// Logs the non-finite attributes at one location of a file, such as line 5 or vertex 4, and supplies replacements.
struct AttributeValidator {
    DefectLog& defects;
    std::string_view locationKind;
    size_t locationIndex = 0;

    /// Returns whether `position` is finite. If not, the caller skips the primitives that use it.
    bool validatePosition(const vec3& position) const {
        return validate(position, "{} {}: the position is not finite, so the primitives that use it are skipped");
    }

    /// The replacement is the zero vector, which repairNormals recomputes.
    vec3 sanitizeNormal(const vec3& normal) const {
        return validate(normal, "{} {}: the normal is not finite, so it is recomputed") ? normal : vec3(0);
    }

    /// The replacement is the zero vector, which repairTangents recomputes.
    vec4 sanitizeTangent(const vec4& tangent) const {
        return validate(tangent, "{} {}: the tangent is not finite, so it is recomputed") ? tangent : vec4(0);
    }

    vec2 sanitizeUv(const vec2& uv) const {
        return validate(uv, "{} {}: the UV is not finite, so it is replaced by (0, 0)") ? uv : vec2(0);
    }

    /// Returns whether `color` is finite. If not, clampColor replaces it by white.
    bool validateColor(const vec4& color) const {
        return validate(color, "{} {}: the color is not finite, so it is replaced by white");
    }

private:
    template <int Length>
    bool validate(const glm::vec<Length, float>& value, std::string_view format) const {
        const bool isValid = isFinite(value);
        if (!isValid)
            defects.add(format, locationKind, locationIndex);
        return isValid;
    }
};

} // namespace myriad

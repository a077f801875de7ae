#include <myriad/scene/gltf/extensions.h>

namespace myriad::gltf {

Fields::Fields(const tinygltf::ExtensionMap& extensions, const char* name)
    : value_(extensions.contains(name) ? &extensions.at(name) : nullptr) {}

Fields Fields::operator[](const std::string& key) const {
    return Fields(value_ && value_->Has(key) ? &value_->Get(key) : nullptr);
}

double Fields::number(const std::string& key, double absent) const {
    const tinygltf::Value* member = (*this)[key].value_;
    return member && member->IsNumber() ? member->GetNumberAsDouble() : absent;
}

bool Fields::flag(const std::string& key, bool absent) const {
    const tinygltf::Value* member = (*this)[key].value_;
    return member && member->IsBool() ? member->Get<bool>() : absent;
}

std::string_view Fields::text(const std::string& key, std::string_view absent) const {
    const tinygltf::Value* member = (*this)[key].value_;
    return member && member->IsString() ? member->Get<std::string>() : absent;
}

std::vector<double> Fields::numbers(const std::string& key) const {
    const tinygltf::Value* member = (*this)[key].value_;
    if (!member)
        return {};
    std::vector<double> values(member->ArrayLen());
    for (int i = 0; i < std::ssize(values); ++i)
        values[i] = member->Get(i).GetNumberAsDouble();
    return values;
}

} // namespace myriad::gltf

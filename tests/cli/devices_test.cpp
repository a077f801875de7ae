#include "program.h"

#include <algorithm>
#include <set>

namespace myriad::test {
namespace {

class DevicesCommand : public ProgramTest {
protected:
    /// The APIs that have a usable device. The table and the JSON must tell of the same devices.
    std::set<std::string> listUsableApis(const std::string& environment = "") {
        const Outcome table = run("devices", environment);
        const Outcome listing = run("devices --json", environment);
        EXPECT_EQ(table.status, 0);
        EXPECT_EQ(listing.status, 0);
        const nlohmann::json devices = nlohmann::json::parse(listing.out);
        EXPECT_EQ(std::ranges::count(table.out, '\n'), devices.size());

        std::set<std::string> listed;
        std::set<std::string> usable;
        for (const nlohmann::json& device : devices) {
            listed.insert(device.at("api"));
            if (device.at("usable"))
                usable.insert(device.at("api"));
            const std::string told = device.at(device.at("usable") ? "name" : "problem");
            EXPECT_NE(told, "");
            EXPECT_PRED_FORMAT2(testing::IsSubstring, told, table.out);
        }
        EXPECT_EQ(listed, kEveryApi);
        return usable;
    }

    static inline const std::set<std::string> kEveryApi{"vulkan", "gl", "gles"};
};

TEST_F(DevicesCommand, FindsEveryApi) {
    EXPECT_EQ(listUsableApis(), kEveryApi);
}

TEST_F(DevicesCommand, SaysWhyOneIsMissingAndKeepsTheOthers) {
    EXPECT_EQ(listUsableApis(kWithoutVulkan), (std::set<std::string>{"gl", "gles"}));
    EXPECT_EQ(listUsableApis(kWithoutEgl), std::set<std::string>{"vulkan"});
}

} // namespace
} // namespace myriad::test

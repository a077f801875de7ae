#include <myriad/scene/map_images.h>

#include <myriad/scene/limits.h>

#include <tbb/parallel_for_each.h>

#include <atomic>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace myriad {
namespace {

struct ImageJob {
    uint32_t number = 0;
    std::vector<std::optional<Map>*> users;
    ByteImage image;
    std::string failure;
};

std::vector<ImageJob> planImages(std::vector<Material>& materials) {
    std::map<uint32_t, std::vector<std::optional<Map>*>> usersByImageIndex;
    for (Material& material : materials)
        for (const auto slot : kMaterialMaps)
            if (std::optional<Map>& map = material.*slot)
                usersByImageIndex[map->image].push_back(&map);
    std::vector<ImageJob> jobs;
    jobs.reserve(usersByImageIndex.size());
    for (auto& [number, users] : usersByImageIndex)
        jobs.push_back({.number = number, .users = std::move(users)});
    return jobs;
}

} // namespace

void loadMapImages(Scene& scene, StagedProgress& progress, const ImageLoader& loader) {
    const auto attempt = [&](ImageJob& job, const auto& step) {
        try {
            if (job.failure.empty())
                step();
        } catch (const Error& error) {
            job.failure = fmt::format("{} is left out: {}", loader.name(job.number), error.what());
        }
    };
    std::vector<ImageJob> jobs = planImages(scene.materials);
    std::atomic<size_t> pixels = 0;
    tbb::parallel_for_each(jobs, [&](ImageJob& job) {
        attempt(job, [&] {
            const uvec2 size = loader.measure(job.number);
            pixels += size_t{size.x} * size.y;
        });
    });
    requireAtMost(kMaxTexturePixels, pixels, "pixels of textures");
    progress.runTasks(jobs.size(),
                      [&](size_t i) { attempt(jobs[i], [&] { jobs[i].image = loader.load(jobs[i].number); }); });

    for (ImageJob& job : jobs) {
        if (job.failure.empty()) {
            for (std::optional<Map>* map : job.users)
                (*map)->image = static_cast<uint32_t>(scene.images.size());
            scene.images.push_back(std::move(job.image));
        } else {
            for (std::optional<Map>* map : job.users)
                map->reset();
            scene.warnings.push_back(job.failure);
        }
    }
}

} // namespace myriad

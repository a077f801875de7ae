#pragma once

#include <myriad/rhi/backend.h>

namespace myriad::rhi {

/// Inserts barriers. A counter increments with each command; each resource stores the counter of its last use and last
/// write, and each consumer kind that of its last barrier. Barriers are global, so one covers all resources.
class Barriers {
public:
    explicit Barriers(Backend& backend) : backend_(backend) {}

    /// Declares one access by the next command.
    void use(Resource& resource, Consumer consumer, bool writes) {
        // A read must follow the last write, and a write the last reads too.
        const uint64_t conflict = writes ? resource.lastUse : resource.lastWrite;
        if (conflict > lastBarrier_[consumer])
            needed_.set(consumer);
        resource.lastUse = now_;
        if (writes)
            resource.lastWrite = now_;
    }

    /// A render pass cannot contain a barrier, so it waits for all previous commands.
    void usePass() { needed_.set(kDraw).set(kIndirect); }

    /// Records the barrier that the declared accesses need, if any.
    void beforeCommand() {
        if (needed_.any())
            backend_.barrier(needed_);
        for (size_t consumer = 0; consumer < kConsumerCount; ++consumer)
            if (needed_[consumer])
                lastBarrier_[consumer] = now_ - 1;
        skip();
    }

    /// Ends a command that takes no barrier.
    void skip() {
        needed_.reset();
        ++now_;
    }

private:
    Backend& backend_;
    uint64_t now_ = 1;
    std::array<uint64_t, kConsumerCount> lastBarrier_{}; ///< Per consumer, the last command that it has waited for.
    Consumers needed_;
};

} // namespace myriad::rhi

#include <myriad/rhi/timers.h>

namespace myriad::rhi {

void Timers::begin(const char* name) {
    backend_.beginLabel(name);
    const auto depth = static_cast<uint32_t>(open_.size());
    const bool timed = depth < levels_;
    open_.push_back({.name = name, .depth = depth, .timed = timed, .begin = timed ? now() : Moment()});
}

void Timers::end() {
    Span span = open_.back();
    open_.pop_back();
    if (span.timed) {
        span.end = now();
        closed_.push_back(span);
    }
    backend_.endLabel();
}

void Timers::submitted() {
    collect(inFlight_);
    inFlight_ = closed_.size();
}

void Timers::finished() {
    collect(closed_.size());
    inFlight_ = 0;
}

std::vector<Timing> Timers::take() {
    std::vector<Timing> timings(timings_.begin(), timings_.end());
    timings_.clear();
    return timings;
}

Timers::Moment Timers::now() {
    if (wallClock_ || taken_.all()) {
        backend_.finish();
        finished();
    }
    if (wallClock_)
        return {.wall = std::chrono::steady_clock::now()};
    while (taken_[next_])
        next_ = (next_ + 1) % Backend::kTimestamps;
    taken_.set(next_);
    backend_.writeTimestamp(next_);
    return {.timestamp = next_};
}

void Timers::collect(size_t count) {
    constexpr size_t kMaxUntaken = 1U << 16U; // Bounds the memory of a program that never calls take().
    for (const Span& span : std::span(closed_).first(count)) {
        const std::chrono::duration<double, std::milli> wall = span.end.wall - span.begin.wall;
        const double elapsed = wallClock_ ? wall.count() : backend_.elapsed(span.begin.timestamp, span.end.timestamp);
        taken_.reset(span.begin.timestamp).reset(span.end.timestamp);
        timings_.push_back({span.name, span.depth, elapsed});
        if (timings_.size() > kMaxUntaken)
            timings_.pop_front();
    }
    closed_.erase(closed_.begin(), closed_.begin() + static_cast<std::ptrdiff_t>(count));
}

} // namespace myriad::rhi

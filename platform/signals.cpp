#include <myriad/platform/signals.h>

#include <myriad/core/temporary_path.h>

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace myriad::platform {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> fatalSignal = 0;
sem_t fatalSignalSemaphore;

/// A handler cannot take a lock, so it wakes the thread that runs terminateOnSignal.
void handleFatalSignal(int number) {
    fatalSignal = number;
    sem_post(&fatalSignalSemaphore);
}

void terminateOnSignal() {
    while (sem_wait(&fatalSignalSemaphore) != 0) {
    }
    removeTemporaryPaths();
    std::signal(fatalSignal, SIG_DFL);
    std::raise(fatalSignal);
}

void handleInterrupt(int number) {
    interrupted = true;
    std::signal(number, handleFatalSignal);
}

} // namespace

void installSignalHandlers() {
    sem_init(&fatalSignalSemaphore, 0, 0);
    std::thread(terminateOnSignal).detach();
    // A signal that the parent ignores, as under nohup, stays ignored.
    for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU})
        if (std::signal(number, handleFatalSignal) == SIG_IGN)
            std::signal(number, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void catchInterrupt() {
    std::signal(SIGINT, handleInterrupt);
}

void catchTermination() {
    std::signal(SIGTERM, handleInterrupt);
}

bool wasInterrupted() {
    return interrupted;
}

} // namespace myriad::platform

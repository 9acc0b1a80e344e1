// Times a model, if RUNNER_SECONDS asks for that. docs/reference.md describes the line it prints.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

namespace runner
{
inline long setting(const char *name, long otherwise)
{
    const char *value = std::getenv(name);
    return value ? std::strtol(value, nullptr, 10) : otherwise;
}

inline int threads(int otherwise = 1)
{
    return static_cast<int>(setting("RUNNER_THREADS", otherwise));
}

template <typename Work> long long microseconds(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto taken = std::chrono::steady_clock::now() - start;
    return std::chrono::duration_cast<std::chrono::microseconds>(taken).count();
}

// Returns what READ gives after the first call of INFER, since a model may keep a state.
template <typename Infer, typename Read>
auto infer_and_time(long long loading, Infer infer, Read read) -> decltype(read())
{
    const long long first = microseconds(infer);
    const long long budget = setting("RUNNER_SECONDS", 0) * 1000000LL;
    auto outputs = read();
    if (budget == 0)
        return outputs;

    for (long long warming = 0; warming < budget / 4;)
        warming += microseconds(infer) + 1;
    std::string runs;
    for (long long count = 0, spent = 0; count < 5 || (spent < budget && count < 1000); count++) {
        const long long taken = microseconds(infer);
        runs += ' ' + std::to_string(taken);
        spent += taken;
    }
    std::ifstream status("/proc/self/status");
    std::string peak;
    while (status >> peak && peak != "VmHWM:") {
    }
    status >> peak;
    std::printf("timing: %lld %lld %s%s\n", loading, first, peak.c_str(), runs.c_str());
    return outputs;
}
} // namespace runner

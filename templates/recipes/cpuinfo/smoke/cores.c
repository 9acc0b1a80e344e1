/* Asks cpuinfo for the processors, which it reads from /proc and /sys. */
#include <cpuinfo.h>
#include <stdio.h>

int main(void)
{
    if (!cpuinfo_initialize() || cpuinfo_get_processors_count() == 0) {
        puts("cpuinfo cannot read /proc/cpuinfo or /sys/devices/system/cpu");
        return 1;
    }
    printf("processors: %u\n", (unsigned)cpuinfo_get_processors_count());
    return 0;
}

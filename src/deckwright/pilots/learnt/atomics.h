/* What the trainer's threads need to share out their work. */
#ifdef _WIN32
#include <windows.h>
static long long take_next(long long* counter) { return InterlockedExchangeAdd64(counter, 1); }
static long long read_count(long long* counter) { return InterlockedCompareExchange64(counter, 0, 0); }
static void let_others_run(void) { SwitchToThread(); }
#else
#include <time.h>
static long long take_next(long long* counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_ACQ_REL); }
static long long read_count(long long* counter) { return __atomic_load_n(counter, __ATOMIC_ACQUIRE); }
/* On a busy machine sched_yield gives away a whole time slice, and does not free the core for the late thread. */
static void let_others_run(void) { nanosleep(&(struct timespec){0, 1000}, NULL); }
#endif

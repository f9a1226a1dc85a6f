"""CPU time under Wine, where the tests run. `.ci/wine` has Python import this as it starts.

Wine leaves a job's total at zero, and `GetProcessTimes` there reports the caller's own time for
every process. Only the time of a living thread is right, so threads are sampled.
"""

import _winapi
import ctypes
from collections.abc import Iterator
from ctypes import byref, c_uint64
from ctypes.wintypes import HANDLE

from judge.execution.windows.job import Job

THREAD_QUERY_INFORMATION = 0x40

_kernel32, _ntdll = ctypes.WinDLL("kernel32"), ctypes.WinDLL("ntdll")


def _sampled_ticks(job: Job) -> int:
    """What every thread had used when it was last seen."""
    ticks = vars(job).setdefault("thread_ticks", {})  # by a thread's id and its time of creation
    for process in job._processes.values():
        for thread in _threads(process):
            created, _, kernel, user = times = [c_uint64() for _ in range(4)]
            _kernel32.GetThreadTimes(thread, *map(byref, times))
            key = _kernel32.GetThreadId(thread), created.value
            ticks[key] = max(ticks.get(key, 0), kernel.value + user.value)
    return sum(ticks.values())


def _threads(process: int) -> Iterator[HANDLE]:
    thread = HANDLE()
    while True:
        previous, thread = thread, HANDLE()
        _ntdll.NtGetNextThread(
            HANDLE(process), previous, THREAD_QUERY_INFORMATION, 0, 0, byref(thread)
        )
        if previous.value:
            _winapi.CloseHandle(previous.value)
        if not thread.value:
            return
        yield thread


Job._cpu_ticks = _sampled_ticks

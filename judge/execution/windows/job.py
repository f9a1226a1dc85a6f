"""A Job Object: one program and everything that it starts, measured and ended together.

No descendant can leave a job. Windows also ends the job when its last handle closes, so nothing
outlives a judge that is killed.
"""

import _winapi
import time
from contextlib import suppress
from ctypes import byref, sizeof

from judge.execution.windows import api

KILLED = 1  # the exit status, as `taskkill /f` gives it
LONGEST_DEATH_SECONDS = 10  # a process that is stuck in a driver must not hang the judge


class Job:
    def __init__(self) -> None:
        self._handle = api.CreateJobObject(None, None)
        self._processes: dict[int, int] = {}  # an open handle keeps its figures, and its id
        self._peak_memory = 0
        limits = api.ExtendedLimits()
        limits.BasicLimitInformation.LimitFlags = (
            api.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | api.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        )
        kind = api.JobObjectExtendedLimitInformation
        api.SetInformationJobObject(self._handle, kind, byref(limits), sizeof(limits))

    def adopt(self, pid: int, process: int) -> None:
        """The job will close the handle."""
        self._processes[pid] = process
        api.AssignProcessToJobObject(self._handle, process)

    def sample(self) -> tuple[float, int]:
        """The CPU seconds used so far, and the most resident memory seen."""
        self._meet_newcomers()
        memory = [_memory(process) for process in self._processes.values()]
        self._peak_memory = max(
            self._peak_memory,
            sum(counters.WorkingSetSize for counters in memory),
            *(counters.PeakWorkingSetSize for counters in memory),
        )
        return self._cpu_ticks() / api.TICKS_PER_SECOND, self._peak_memory

    def kill(self) -> None:
        """Returns when they are gone, and so have let go of their files."""
        api.TerminateJobObject(self._handle, KILLED)
        deadline = time.monotonic() + LONGEST_DEATH_SECONDS
        for process in self._processes.values():
            _winapi.WaitForSingleObject(process, LONGEST_DEATH_SECONDS * 1000)
        while self._accounting().ActiveProcesses and time.monotonic() < deadline:
            time.sleep(0.001)

    def close(self) -> None:
        for handle in (*self._processes.values(), self._handle):
            _winapi.CloseHandle(handle)

    def _cpu_ticks(self) -> int:
        total = self._accounting()
        return int(total.TotalUserTime + total.TotalKernelTime)

    def _meet_newcomers(self) -> None:
        ids, kind = api.ProcessIds(), api.JobObjectBasicProcessIdList
        api.QueryInformationJobObject(self._handle, kind, byref(ids), sizeof(ids), None)
        access = api.PROCESS_QUERY_INFORMATION | api.PROCESS_VM_READ | _winapi.SYNCHRONIZE
        for pid in ids.ProcessIdList[: ids.NumberOfProcessIdsInList]:
            if pid not in self._processes:
                with suppress(OSError):  # it has just ended
                    self._processes[pid] = _winapi.OpenProcess(access, False, pid)

    def _accounting(self) -> api.Accounting:
        total, kind = api.Accounting(), api.JobObjectBasicAccountingInformation
        api.QueryInformationJobObject(self._handle, kind, byref(total), sizeof(total), None)
        return total


def _memory(process: int) -> api.MemoryCounters:
    counters = api.MemoryCounters()
    api.GetProcessMemoryInfo(process, byref(counters), sizeof(counters))
    return counters

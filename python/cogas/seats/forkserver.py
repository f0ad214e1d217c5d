"""A process that forks copies of itself on request, and sees each of them to its end. Linux only."""

import contextlib
import gc
import os
import select
import signal
import socket
import struct

from cogas.seats import processes, system
from cogas.seats.channel import Channel


class ForkServer:
    """Each connection gets a child's pid, and later its exit code. Closing the connection ends the child."""

    def __init__(self) -> None:
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._listener.bind("")  # The kernel picks a name that is in no folder.
        self._listener.listen(128)
        self.address: bytes = self._listener.getsockname()
        self._links: dict[int, socket.socket] = {}  # By the child's pid.
        self._signals = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)

    def serve(self, owner: Channel) -> None:
        """Until the owner has gone."""
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(self._signals[1], warn_on_full_buffer=False)
        processes.flush_output()
        gc.freeze()  # A collection in a child would otherwise copy every page.
        while owner.fileno() not in (ready := self._wait(owner)):
            for pid, link in self._links.items():
                if link.fileno() in ready:
                    system.kill_tree(pid)
                    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
            self._reap()
            if self._listener.fileno() in ready:
                self._fork(owner)
        for pid in self._links:
            system.kill_tree(pid)

    def _wait(self, owner: Channel) -> set[int]:
        poll = select.poll()
        for source in (
            owner.fileno(),
            self._signals[0],
            self._listener.fileno(),
            *map(socket.socket.fileno, self._links.values()),
        ):
            poll.register(source, select.POLLIN)
        ready = {descriptor for descriptor, _ in poll.poll()}
        if self._signals[0] in ready:
            os.read(self._signals[0], 4096)
        return ready

    def _fork(self, owner: Channel) -> None:
        link, _ = self._listener.accept()
        _, user, _ = struct.unpack("3i", link.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        descriptors = socket.recv_fds(link, 16, 2)[1] if user == os.geteuid() else []
        if len(descriptors) != 2:
            link.close()
            return
        pid = os.fork()
        if not pid:
            owner.close()
            for each in (self._listener, link, *self._links.values()):
                each.close()
            for descriptor in self._signals:
                os.close(descriptor)
            for descriptor in descriptors:
                os.set_inheritable(descriptor, False)
            processes.live_forked(*descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        self._links[pid] = link
        with contextlib.suppress(OSError):
            link.send(b"%d" % pid)

    def _reap(self) -> None:
        for pid in list(self._links):
            ended, status = os.waitpid(pid, os.WNOHANG)
            if ended:
                with self._links.pop(pid) as link, contextlib.suppress(OSError):
                    self._end_orphans(pid)
                    link.send(b"%d" % os.waitstatus_to_exitcode(status))

    def _end_orphans(self, group: int) -> None:
        """What a child had started has been handed to this process."""
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)
        while orphans := [pid for pid in system.children(os.getpid()) if pid not in self._links]:
            for pid in orphans:
                system.kill_tree(pid)
                os.waitpid(pid, 0)

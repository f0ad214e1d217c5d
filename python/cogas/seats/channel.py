"""Pickled messages between two of our own processes."""

import contextlib
import os
import pickle
import select
import socket
import struct
from abc import ABC, abstractmethod
from typing import Any

# A message is its kind, its length and its content; a small number is only a kind and a byte. No text, such as a dying
# process writes, begins with any of the kinds.
_PICKLE, _BYTES, _SMALL = range(3)
_HEAD = struct.Struct("<BI")
_NUMBERS = {bytes([_SMALL, number]): number for number in range(256)}
_FRAMES = list(_NUMBERS)
_CHUNK = 1 << 16


class Channel(ABC):
    """`send` and `receive` raise `EOFError` once the other process is gone, and `TimeoutError` when it is too slow."""

    def __init__(self) -> None:
        self._unread = bytearray()

    def send(self, message: object, seconds: float | None = None) -> None:
        if type(message) is bytes:
            self._write(_HEAD.pack(_BYTES, len(message)) + message, seconds)
        elif type(message) is int and 0 <= message < 256:
            self._write(_FRAMES[message], seconds)
        else:
            data = pickle.dumps(message, 5)
            self._write(_HEAD.pack(_PICKLE, len(data)) + data, seconds)

    def receive(self, seconds: float | None = None) -> Any:
        if not self._unread:  # Nearly always, one read brings one whole message.
            data = self._read(seconds)
            if len(data) == 2 and data in _NUMBERS:
                return _NUMBERS[data]
            if data[0] <= _BYTES and len(data) > 5 and _HEAD.unpack_from(data)[1] == len(data) - 5:
                return data[5:] if data[0] else pickle.loads(data[5:])
            self._unread += data
        while (unread := self._unread)[0] <= _SMALL:
            if unread[0] == _SMALL and len(unread) >= 2:
                self._unread = unread[2:]
                return unread[1]
            if len(unread) >= 5 and len(unread) >= (end := 5 + _HEAD.unpack_from(unread)[1]):
                data, self._unread = bytes(unread[5:end]), unread[end:]
                return data if unread[0] else pickle.loads(data)
            unread += self._read(seconds)
        raise EOFError

    def last_words(self, seconds: float) -> str:
        """The text that the other process writes from now to its end."""
        with contextlib.suppress(EOFError, TimeoutError):
            while len(self._unread) < _CHUNK:
                self._unread += self._read(seconds)
        return self._unread.decode(errors="replace")

    @abstractmethod
    def fileno(self) -> int:
        """To wait on for the next message."""

    @abstractmethod
    def outlet(self) -> int:
        """The descriptor that it writes to."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _read(self, seconds: float | None) -> bytes: ...

    @abstractmethod
    def _write(self, data: bytes, seconds: float | None) -> None: ...


class PipeChannel(Channel):
    """A third cheaper than a socket. It keeps to time limits if its descriptors do not block.

    `end` becomes readable when the other process has ended, even if a child of it still holds the pipe open.
    """

    def __init__(self, reading: int, writing: int, end: int | None = None) -> None:
        super().__init__()
        self._reading, self._writing = reading, writing
        self._readable = select.poll()
        for descriptor in (reading, reading if end is None else end):
            self._readable.register(descriptor, select.POLLIN)

    def fileno(self) -> int:
        return self._reading

    def outlet(self) -> int:
        return self._writing

    def close(self) -> None:
        os.close(self._reading)
        os.close(self._writing)

    def _read(self, seconds: float | None) -> bytes:
        try:
            data = os.read(self._reading, _CHUNK)
        except BlockingIOError:
            if seconds == 0 or not self._readable.poll(None if seconds is None else 1e3 * seconds):
                raise TimeoutError from None
            try:
                data = os.read(self._reading, _CHUNK)
            except BlockingIOError:
                raise EOFError from None
        if not data:
            raise EOFError
        return data

    def _write(self, data: bytes | memoryview, seconds: float | None) -> None:
        while True:
            try:
                if (written := os.write(self._writing, data)) == len(data):
                    return
                data = memoryview(data)[written:]
            except BlockingIOError:
                writable = select.poll()
                writable.register(self._writing, select.POLLOUT)
                if not writable.poll(None if seconds is None else 1e3 * seconds):
                    raise TimeoutError from None
            except ConnectionError:
                raise EOFError from None


class SocketChannel(Channel):
    """For every platform: Windows cannot wait on a pipe."""

    def __init__(self, link: socket.socket) -> None:
        super().__init__()
        self._socket = link

    def fileno(self) -> int:
        return self._socket.fileno()

    outlet = fileno

    def close(self) -> None:
        self._socket.close()

    def _read(self, seconds: float | None) -> bytes:
        self._socket.settimeout(seconds)
        try:
            data = self._socket.recv(_CHUNK)
        except BlockingIOError:
            raise TimeoutError from None
        except ConnectionError:
            raise EOFError from None
        if not data:
            raise EOFError
        return data

    def _write(self, data: bytes, seconds: float | None) -> None:
        self._socket.settimeout(seconds)
        try:
            self._socket.sendall(data)
        except ConnectionError:
            raise EOFError from None

"""A TCP proxy on loopback that can fail as a network does."""

import selectors
import socket
import threading
from contextlib import suppress


class Proxy:
    """Passes connections on to a port. While `blocks_websockets` is on, their requests get no answer."""

    def __init__(self, target):
        self.target, self.blocks_websockets, self.refuses = target, False, False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets, self._websockets, self._silenced = [], [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.refuses:
                    client.close()
                else:
                    threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client):
        with suppress(OSError, ValueError), client, socket.create_connection(("127.0.0.1", self.target)) as server:
            self._sockets += [client, server]
            with selectors.DefaultSelector() as selector:
                selector.register(client, selectors.EVENT_READ, server)
                selector.register(server, selectors.EVENT_READ, client)
                while True:
                    for key, _ in selector.select():
                        if not (data := key.fileobj.recv(2**16)):
                            return
                        if b"upgrade: websocket" in data[:2000].lower():
                            self._websockets.append(client)
                            if self.blocks_websockets:
                                self._silenced.add(client)
                        if client not in self._silenced:
                            key.data.sendall(data)

    def cut(self):
        """Close every open connection."""
        while self._sockets:
            with suppress(OSError):
                self._sockets.pop().shutdown(socket.SHUT_RDWR)

    def silence(self):
        """Let every open websocket swallow what it is sent, as after a laptop's sleep."""
        self._silenced.update(self._websockets)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

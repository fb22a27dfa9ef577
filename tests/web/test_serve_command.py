import socket

from deckwright.cli.main import run
from deckwright.web import server


def test_a_port_in_use_is_an_error(capsys):
    with socket.create_server((server.HOST, 0)) as taken:
        assert run(["serve", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "already in use" in capsys.readouterr().err


def test_it_listens_on_this_computer_only_and_opens_the_page(monkeypatch, capsys):
    class Server:
        def run(self, listeners):
            self.address = listeners[0].getsockname()
            raise KeyboardInterrupt

    stand_in, opened = Server(), []
    monkeypatch.setattr(server, "build_server", lambda jobs: stand_in)
    monkeypatch.setattr(server, "_open", opened.append)
    assert run(["serve", "--port", "0"]) == 0
    host, port = stand_in.address
    assert opened == [f"http://127.0.0.1:{port}/"]
    assert host == "127.0.0.1"
    assert opened[0] in capsys.readouterr().out
